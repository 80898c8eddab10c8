// The activity page: live throughput and latency.

import { byId, element } from "./dom.js";
import { duration, rate } from "./format.js";
import { between, read } from "./metrics.js";
import { poll } from "./poll.js";

const PAUSE_MILLIS = 2000;
const KEPT_SECONDS = 600;
const [READ, WRITE, ERROR, AXIS, GRID] = ["#14a394", "#7c6cf0", "#e5484d", "#84909d", "#84909d26"];

const FIGURES = [
  ["Reads a second", "reads", rate],
  ["Writes a second", "writes", rate],
  ["Errors a second", "errors", rate],
  ["Read p99", "read99", duration],
  ["Write p99", "write99", duration],
];
const PLOTS = [
  plot("throughput", rate, [
    { key: "reads", label: "reads", stroke: READ, fill: `${READ}1a` },
    { key: "writes", label: "writes", stroke: WRITE, fill: `${WRITE}1a` },
    { key: "errors", label: "errors", stroke: ERROR },
  ]),
  plot("latency", duration, [
    { key: "read50", label: "read p50", stroke: READ },
    { key: "read99", label: "read p99", stroke: READ, dash: [5, 4] },
    { key: "write50", label: "write p50", stroke: WRITE },
    { key: "write99", label: "write p99", stroke: WRITE, dash: [5, 4] },
  ]),
];

let points = [];

/** Runs on every page, so that the plots have a past when they are opened. */
export function watchActivity() {
  let earlier;
  poll(async () => {
    const later = await read();
    if (earlier) {
      points = [...points, between(earlier, later)].filter((point) => point.seconds > later.seconds - KEPT_SECONDS);
      showActivity();
    }
    earlier = later;
  }, PAUSE_MILLIS);
}

export function showActivity() {
  if (!byId("activity-page").hidden) {
    byId("figures").replaceChildren(
      ...FIGURES.map(([label, key, format]) =>
        element(
          "div.card",
          { id: key },
          element("span.note", label),
          element("strong", shown(points.at(-1)?.[key], format)),
        ),
      ),
    );
    PLOTS.forEach((draw) => draw());
  }
}

function shown(value, format) {
  return value == null ? "–" : format(value);
}

/** Returns the function that draws it. */
function plot(id, format, lines) {
  const parent = byId(id);
  const size = () => ({ width: parent.clientWidth, height: 185 });
  const axis = { stroke: AXIS, grid: { stroke: GRID, width: 1 }, ticks: { show: false } };
  const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString("en-GB");
  const chart = new uPlot(
    {
      ...size(),
      cursor: { drag: { x: false }, sync: { key: "activity" } },
      scales: {
        x: { range: (self, first, last) => [Math.min(first, last - 60), last] },
        y: { range: (self, least, most) => [0, most * 1.1 || 1] },
      },
      axes: [
        { ...axis, space: 110, size: 30, values: (self, ticks) => ticks.map(clock) },
        { ...axis, size: 70, values: (self, ticks) => ticks.map(format) },
      ],
      series: [
        { label: "time", value: (self, seconds) => shown(seconds, clock) },
        ...lines.map((line) => ({
          ...line,
          width: 2,
          points: { size: 4 },
          value: (self, value) => shown(value, format),
        })),
      ],
    },
    [],
    parent,
  );
  new ResizeObserver(() => chart.setSize(size())).observe(parent);
  return () =>
    chart.setData(["seconds", ...lines.map((line) => line.key)].map((key) => points.map((point) => point[key])));
}
