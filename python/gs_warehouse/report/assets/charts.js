// Draws the charts one at a time, so that the page can be read meanwhile.
(async () => {
  const config = { displayModeBar: false, responsive: true, typesetMath: false };
  for (const plot of document.querySelectorAll(".plot")) {
    const { data, layout } = JSON.parse(plot.nextElementSibling.textContent);
    await Plotly.newPlot(plot, data, layout, config);
    await new Promise((resume) => setTimeout(resume));
  }
  document.body.classList.add("drawn");
})();
