"""How Python models, which run on the driver, use the executors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from gs_warehouse.steps import frames
from gs_warehouse.steps.landing import task_runner

DUMPS_IN_FLIGHT = 256


def discard(session: SparkSession, name: str) -> None:
    """Drop a table, and any files that a killed build left in its place."""
    session.sql(f"drop table if exists {name}")
    schema, table = name.split(".")
    java: Any = session._jvm
    root = session.conf.get("spark.sql.warehouse.dir")
    path = java.org.apache.hadoop.fs.Path(f"{root}/{schema}.db/{table}")
    path.getFileSystem(session._jsc.hadoopConfiguration()).delete(path, True)


@frames.store.register
def _store(session: SparkSession, name: str, table: Any) -> None:
    discard(session, name)
    frame = table if isinstance(table, DataFrame) else session.createDataFrame(table)
    frame.write.saveAsTable(name)


@frames.collect.register
def _collect(frame: DataFrame, where: str = "true") -> pa.Table:
    return frame.where(where).toArrow()


@frames.stream.register
def _stream(
    frame: DataFrame, columns: Sequence[str], equal: tuple[str, str], order: str
) -> Iterator[pa.RecordBatch]:
    """Sorted on the executors, and fetched a partition at a time as Arrow bytes."""

    def pack(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, batch.schema) as writer:
                writer.write(batch)
            yield pa.record_batch({"packed": [sink.getvalue().to_pybytes()]})

    rows = frame.where(frame[equal[0]] == equal[1]).select(*columns).orderBy(order)
    for row in rows.mapInArrow(pack, "packed binary").toLocalIterator(True):
        yield from pa.ipc.open_stream(row.packed)


@task_runner.register
def _task_runner(session: SparkSession) -> Any:
    """A job per dump, so that each is recorded as soon as it has landed."""

    def run(function: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterator[Any]:
        def job(task: Any) -> Any:
            return session.sparkContext.parallelize([task], 1).map(function).collect()

        pool = ThreadPoolExecutor(DUMPS_IN_FLIGHT)
        try:
            for done in as_completed([pool.submit(job, task) for task in tasks]):
                yield from done.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    return run
