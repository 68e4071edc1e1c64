import { useState } from "preact/hooks";
import { localTime } from "../text/words";
import type { Tone } from "../text/tone";
import { useWidth } from "./width";

export interface Series {
  name: string;
  tone: Tone;
  /** One for each time. Null leaves a gap. */
  values: (number | null)[];
}

const height = 168;
const margin = { left: 52, right: 8, top: 10, bottom: 24 };

/** The least round number that is no smaller, and whose half is round too. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

/** Lines over time. The legend gives the latest values, or those under the pointer or the arrow keys. */
export function Chart(props: {
  label: string;
  times: string[];
  series: Series[];
  /** The scale reaches at least this far. */
  least: number;
  format: (value: number) => string;
}) {
  const { times, series, format } = props;
  const [box, width] = useWidth();
  const [pointed, setPointed] = useState<number | null>(null);
  const last = times.length - 1;
  const at = Math.max(0, Math.min(pointed ?? last, last));
  const top = roundUp(Math.max(props.least, ...series.flatMap((s) => s.values.map((value) => value ?? 0))));
  const step = (width - margin.left - margin.right) / Math.max(last, 1);
  const x = (i: number) => margin.left + i * step;
  const y = (value: number) => margin.top + (1 - value / top) * (height - margin.top - margin.bottom);
  const spanMs = Date.parse(times[last] ?? "") - Date.parse(times[0] ?? "");
  const timeOf = (i: number) => localTime(times[i] ?? 0).slice(11, spanMs < 1_200_000 ? 19 : 16);
  const line = (values: Series["values"]) =>
    values
      .map((v, i) => (v === null ? "" : `${typeof values[i - 1] === "number" ? "L" : "M"}${x(i)} ${y(v)}h0`))
      .join("");
  const area = (values: Series["values"]) => (values.includes(null) ? "" : `${line(values)}V${y(0)}H${margin.left}z`);

  return (
    <div class="chart" ref={box}>
      <div class="legend">
        {series.map(({ name, tone, values }) => (
          <span key={name} class={tone}>
            {name} <strong>{typeof values[at] === "number" ? format(values[at]) : "–"}</strong>
          </span>
        ))}
        {pointed !== null && <time>{timeOf(at)}</time>}
      </div>
      <svg
        height={height}
        role="img"
        aria-label={props.label}
        tabindex={0}
        onPointerMove={(event) =>
          setPointed(Math.round((event.clientX - event.currentTarget.getBoundingClientRect().left - x(0)) / step))
        }
        onPointerLeave={() => setPointed(null)}
        onBlur={() => setPointed(null)}
        onKeyDown={({ key }) => {
          if (key === "ArrowLeft" || key === "ArrowRight") setPointed(at + (key === "ArrowLeft" ? -1 : 1));
        }}
      >
        {step > 0 && last >= 0 && (
          <>
            {[0, top / 2, top].map((value) => (
              <g key={value}>
                <path class="grid" d={`M${x(0)} ${y(value)}H${x(last)}`} />
                <text x={margin.left - 8} y={y(value) + 4} text-anchor="end">
                  {format(value)}
                </text>
              </g>
            ))}
            {(["start", "middle", "end"] as const).map((anchor, i) => (
              <text key={anchor} x={x(Math.round((last * i) / 2))} y={height - 5} text-anchor={anchor}>
                {timeOf(Math.round((last * i) / 2))}
              </text>
            ))}
            {series.toReversed().map(({ name, tone, values }) => (
              <g key={name} class={tone}>
                <path class="area" d={area(values)} />
                <path class="line" d={line(values)} />
              </g>
            ))}
            {pointed !== null && <path class="cursor" d={`M${x(at)} ${y(top)}V${y(0)}`} />}
          </>
        )}
      </svg>
    </div>
  );
}
