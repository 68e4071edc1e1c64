// The job types as cards, joined by their routes. At phone width the same elements stand in a list.
import { Fragment } from "preact";
import { useRef } from "preact/hooks";
import { withParams } from "../route";
import { canForAll } from "../session";
import { outcomes } from "../text/outcomes";
import { compact, count } from "../text/words";
import { useWidth } from "../ui/width";
import { RouteCount, TroubleLink, TypeCount } from "./figures";
import { draw, isLoop, shapeOf, type Box, type Drawing } from "./layout";
import { connected, routeKey, type FlowType, type Period, type Route } from "./model";

// A graph that would have to be smaller than this to fit is scrolled instead.
const minScale = 0.8;

const short = (n: number, below: number) => (n < below ? count(n) : compact(n));

const placed = (box?: Box) =>
  box && { "--x": `${box.x}px`, "--y": `${box.y}px`, "--width": `${box.width}px`, "--height": `${box.height}px` };

function TypeCard({ type, period, box }: { type: FlowType; period: Period; box?: Box }) {
  const { name, figures, troubles } = type;
  const worst = troubles.find(({ tone }) => tone === "bad") ?? troubles[0];
  return (
    <div
      class={`type-card ${worst ? `troubled ${worst.tone}` : ""}`}
      style={placed(box)}
      role="group"
      aria-label={name}
    >
      <header>
        <div>
          <h3>
            <a href={withParams({ type: name })} title={`Show only the flow through ${name}`}>
              {name}
            </a>
          </h3>
          <p class="muted">{type.runs}</p>
        </div>
        <TypeCount type={type} period={period}>
          <strong>{short(figures.received, 1_000_000)}</strong> received
        </TypeCount>
      </header>
      <div class="shares" aria-hidden="true">
        {outcomes.map(
          ({ key, tone }) => figures[key] > 0 && <span key={key} class={tone} style={{ flexGrow: figures[key] }} />,
        )}
      </div>
      <ul>
        {outcomes.map(({ key, outcome, words, tone }) => (
          <li key={key} class={`${tone} ${key}`}>
            <TypeCount type={type} outcome={outcome} period={period}>
              <strong>{short(figures[key], 10_000)}</strong> {words}
            </TypeCount>
          </li>
        ))}
      </ul>
      {type.routes.filter(isLoop).map((route) => (
        <p key={route.kind} class="loop">
          <RouteCount route={route} period={period} /> to itself
        </p>
      ))}
      {troubles.map((trouble) => (
        <TroubleLink key={trouble.title} trouble={trouble} />
      ))}
    </div>
  );
}

function RouteLabel({ route, period, box }: { route: Route; period: Period; box: Box }) {
  const conditional = route.conditions.length > 0 && !route.conditions.includes(null);
  return (
    <div class={`route-label ${route.kind}`} style={placed(box)}>
      <p>
        <RouteCount route={route} period={period} /> <span class="target">to {route.to}</span>
      </p>
      {route.kind === "unlisted" && <small>not configured</small>}
      {conditional && <code tabIndex={0}>{route.conditions.join(" or ")}</code>}
    </div>
  );
}

function useDrawing(types: FlowType[]): Drawing {
  const last = useRef<{ shape: string; drawing: Drawing } | null>(null);
  const shape = shapeOf(types);
  if (last.current?.shape !== shape) last.current = { shape, drawing: draw(types) };
  return last.current.drawing;
}

function Flow({ types, period }: { types: FlowType[]; period: Period }) {
  const drawing = useDrawing(types);
  const [frame, room] = useWidth();
  const scale = room > 0 ? Math.max(minScale, Math.min(1, Math.floor(room) / drawing.width)) : 1;
  const boxOf = (type: FlowType) => drawing.types.get(type.name) ?? { x: 0, y: 0 };
  const inReadingOrder = types.toSorted((a, b) => boxOf(a).x - boxOf(b).x || boxOf(a).y - boxOf(b).y);
  const linesOf = (type: FlowType) =>
    type.routes.flatMap((route) => {
      const line = drawing.routes.get(routeKey(route));
      return line ? [{ route, ...line }] : [];
    });
  return (
    <div class="flow" ref={frame}>
      <div
        class="drawing"
        style={{ "--width": `${drawing.width}px`, "--height": `${drawing.height}px`, "--scale": scale }}
      >
        <svg width={drawing.width} height={drawing.height} aria-hidden="true">
          {types.flatMap(linesOf).map(({ route, path, arrow }) => (
            <g key={routeKey(route)} class={`${route.kind} ${route.count ? "taken" : ""}`}>
              <path class="line" d={path} />
              <path class="arrow" d={arrow} />
            </g>
          ))}
        </svg>
        {inReadingOrder.map((type) => (
          <Fragment key={type.name}>
            <TypeCard type={type} period={period} box={drawing.types.get(type.name)} />
            {linesOf(type).map(({ route, label }) => (
              <RouteLabel key={routeKey(route)} route={route} period={period} box={label} />
            ))}
          </Fragment>
        ))}
      </div>
    </div>
  );
}

export function FlowGraph({ types, period }: { types: FlowType[]; period: Period }) {
  const groups = connected(types);
  const flows = groups.filter((group) => group.length > 1);
  const alone = groups.filter((group) => group.length === 1).flat();
  return (
    <section class="card flow-graph" aria-label="Graph">
      {flows.map((group) => (
        <Flow key={group[0]?.name} types={group} period={period} />
      ))}
      {alone.length > 0 && (
        <div class="unrouted">
          <h2>Without a route to or from another type{!canForAll("read") && " that you see"}</h2>
          {alone.map((type) => (
            <TypeCard key={type.name} type={type} period={period} />
          ))}
        </div>
      )}
    </section>
  );
}
