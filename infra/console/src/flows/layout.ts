// Places job types from left to right, and draws their routes around them. The sizes are those of flows.css.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";
import { routeKey, type FlowType, type Route } from "./model";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  types: Map<string, Box>;
  /** By routeKey. A route from a type to itself has no line. */
  routes: Map<string, { label: Box; path: string; arrow: string }>;
}

const card = { width: 216, height: 128, strip: 28 };
const label = { width: 136, height: 28, line: 15, lineLength: 14, maxLines: 3, padding: 6 };
const arrowLength = 7;
// A route that leads back leaves and arrives beside those that lead on.
const backOffset = 26;
// A larger flow hangs from its top. Centred, its first type would be scrolled out of sight.
const maxCentredTypes = 8;

export const isLoop = ({ from, to }: Route) => from === to;

function cardHeight({ troubles, routes }: FlowType): number {
  return card.height + card.strip * (troubles.length + routes.filter(isLoop).length);
}

function labelHeight({ conditions, kind }: Route): number {
  const length = conditions.includes(null) ? 0 : conditions.join(" or ").length;
  const lines = kind === "unlisted" ? 1 : Math.min(Math.ceil(length / label.lineLength), label.maxLines);
  return label.height + (lines > 0 ? lines * label.line + label.padding : 0);
}

/** It changes whenever the drawing would. */
export const shapeOf = (types: FlowType[]) =>
  JSON.stringify(
    types.map((type) => [type.name, cardHeight(type), type.routes.map(routeKey), type.routes.map(labelHeight)]),
  );

const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** Columns of labels and of cards take turns between two cards. A line crosses each level, and bends only in the gaps. */
function line(from: Box, to: Box, crossings: { x: number; y: number }[]) {
  const way = to.x > from.x ? 1 : -1;
  const above = (crossings[0]?.y ?? 0) < from.y + from.height / 2;
  const offset = way > 0 ? 0 : above ? -backOffset : backOffset;
  const port = (box: Box, side: number) => ({
    x: box.x + (side > 0 ? box.width : 0),
    y: box.y + box.height / 2 + offset,
  });
  let at = port(from, way);
  let path = `M${at.x},${at.y}`;
  function bendTo(x: number, y: number, thenTo: number) {
    const middle = (at.x + x) / 2;
    path += `C${middle},${at.y} ${middle},${y} ${x},${y}H${thenTo}`;
    at = { x: thenTo, y };
  }
  for (const [i, { x, y }] of crossings.entries()) {
    const half = (way * (i % 2 === 0 ? label.width : card.width)) / 2;
    bendTo(x - half, y, x + half);
  }
  const tip = port(to, -way);
  const base = tip.x - way * arrowLength;
  bendTo(base - way * 2, tip.y, base);
  return { path, arrow: `M${tip.x},${tip.y}L${base},${tip.y - 4.5}v9z` };
}

export function draw(types: FlowType[]): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const align = types.length > maxCentredTypes ? "UL" : undefined;
  graph.setGraph({ rankdir: "LR", align, nodesep: 16, edgesep: 12, ranksep: 66 });
  // The library keeps names as keys of plain objects, so it is given numbers and not users' text.
  const ids = new Map(types.map(({ name }, i) => [name, `type${i}`]));
  const idOf = (name: string) => ids.get(name) ?? "";
  for (const type of types) graph.setNode(idOf(type.name), { width: card.width, height: cardHeight(type) });
  const routes = types.flatMap((type) => type.routes).filter((route) => !isLoop(route));
  // The route that is added last is drawn at the top.
  for (const route of routes.toReversed()) {
    const size = { width: label.width, height: labelHeight(route) };
    graph.setEdge(idOf(route.from), idOf(route.to), { ...size, labelpos: "c" }, route.kind);
  }
  layout(graph);

  const place = (name: string) => boxOf(graph.node(idOf(name)));
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    types: new Map(types.map(({ name }) => [name, place(name)])),
    routes: new Map(
      routes.map((route) => {
        const edge = graph.edge(idOf(route.from), idOf(route.to), route.kind);
        const crossings = edge.points?.slice(1, -1) ?? [];
        return [routeKey(route), { label: boxOf(edge), ...line(place(route.from), place(route.to), crossings) }];
      }),
    ),
  };
}
