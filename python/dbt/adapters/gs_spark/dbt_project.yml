name: gs_spark
version: "1.0.0"
