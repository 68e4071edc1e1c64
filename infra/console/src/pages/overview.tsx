import { Stats } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { count } from "../text/words";
import { stateName, states, stateTones } from "../ui/badges";
import { Loaded, Page } from "../ui/layout";
import { Activity, LatestActions } from "./overview-activity";
import { Verdict } from "./overview-verdict";
import { Warnings } from "./overview-warnings";

function Counts() {
  return (
    <section class="card" aria-label="Jobs by state">
      <Loaded live={useLive(Stats, {})}>
        {({ stats }) => (
          <div class="tiles">
            {states.map((state) => {
              const jobs = stats.find((s) => s.state === state)?.count ?? 0;
              return (
                <a key={state} href={href("jobs", { states: state })} class={jobs > 0 ? stateTones[state] : "zero"}>
                  <span>{stateName(state)}</span>
                  <strong>{count(jobs)}</strong>
                </a>
              );
            })}
          </div>
        )}
      </Loaded>
    </section>
  );
}

export function OverviewPage() {
  return (
    <Page title="Overview">
      <Verdict />
      <Warnings />
      <Counts />
      <Activity />
      <LatestActions />
    </Page>
  );
}
