// The versions of the configuration, each with what it changed.
import type { PageProps } from ".";
import {
  ConfigurationDifferences,
  Configurations,
  OneConfiguration,
  type ConfigurationRow,
  type DifferenceRow,
} from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { can, canForAll } from "../session";
import "../styles/configuration.css";
import type { Tone } from "../text/tone";
import { counted } from "../text/words";
import { Badge, Moment } from "../ui/badges";
import { SideBySide } from "../ui/code";
import { Card, Empty, Facts, Loaded, Notice, Page } from "../ui/layout";
import { usePager } from "../ui/table";

const versionsPerPage = 10;
const differencesPerPage = 20;
const everyMs = 5000;

const changes: Record<DifferenceRow["change"], [Tone, string]> = {
  ADDED: ["good", "Added"],
  REMOVED: ["bad", "Removed"],
  CHANGED: ["active", "Changed"],
  SECRET_CHANGED: ["warn", "Hidden part changed"],
};

const written = (value: string) => (value === "" ? <i class="muted">empty</i> : <code>{value}</code>);

function Values({ difference: { old, new: now, change }, version }: { difference: DifferenceRow; version: number }) {
  if (change === "SECRET_CHANGED") return now === null ? null : <p>{written(now)}</p>;
  if (old !== null && now !== null && [old, now].some((value) => value.trim().includes("\n"))) {
    return <SideBySide raw before={old} after={now} titles={[`Version ${version - 1}`, `Version ${version}`]} />;
  }
  return (
    <p>
      {old !== null && <del>{written(old)}</del>}
      {old !== null && now !== null && " → "}
      {now !== null && <ins>{written(now)}</ins>}
    </p>
  );
}

function Differences({ version }: { version: number }) {
  const pager = usePager(`in${version}`);
  const live = useLive(ConfigurationDifferences, { version, first: differencesPerPage, after: pager.after }, Infinity);
  return (
    <Loaded live={live}>
      {({ configuration }) => {
        if (!configuration) return <Empty title="This node does not know this version yet" />;
        const { nodes, pageInfo, totalCount } = configuration.differences;
        const summary =
          version === 1
            ? `The first version on record, with ${counted(totalCount, "entry", "entries")}`
            : `${counted(totalCount, "difference")} from version ${version - 1}`;
        return (
          <>
            <ul class="settings">
              {nodes.map((difference, i) => {
                const [tone, words] = changes[difference.change];
                return (
                  <li key={i}>
                    <code>
                      {difference.setting}
                      {difference.row !== null && <strong>[{difference.row}]</strong>}
                    </code>
                    <Badge tone={tone}>{words}</Badge>
                    <Values difference={difference} version={version} />
                  </li>
                );
              })}
            </ul>
            {pager.footer(pageInfo, summary)}
          </>
        );
      }}
    </Loaded>
  );
}

function Version(props: ConfigurationRow & { latest: boolean }) {
  const { version, at, node, author, reason, account, file, fileTime, sameAs, runningOn, latest } = props;
  const running = runningOn.length > 0;
  return (
    <Card
      title={`Version ${version}`}
      about={sameAs && `A return to the contents of version ${sameAs}`}
      actions={
        <>
          {latest && <Badge>Latest</Badge>}
          {running && <Badge tone={latest ? "good" : "warn"}>{latest ? "Running" : "Still running"}</Badge>}
          {latest && !running && <Badge tone="warn">No live node runs it</Badge>}
        </>
      }
    >
      <Facts
        facts={[
          ["Recorded", <Moment time={at} />],
          ["First started on", account ? `${node}, run by ${account}` : node],
          ["Author, as stated", author ?? <span class="muted">Not stated</span>],
          ["Reason, as stated", reason],
          ["Running on", running ? runningOn.join(", ") : <span class="muted">No live node</span>],
          ["File", file && <code>{file}</code>],
          ["File written", fileTime && <Moment time={fileTime} />],
        ]}
      />
      <Differences version={version} />
    </Card>
  );
}

function History() {
  const pager = usePager();
  return (
    <Loaded live={useLive(Configurations, { first: versionsPerPage, after: pager.after }, everyMs)}>
      {({ configurations: { nodes, pageInfo, totalCount } }) => (
        <>
          {totalCount === 0 && <Empty title="No configuration is on record" />}
          {nodes.map((row) => (
            <Version key={row.version} {...row} latest={row.version === totalCount} />
          ))}
          {totalCount > versionsPerPage && (
            <div class="card">{pager.footer(pageInfo, counted(totalCount, "version"))}</div>
          )}
        </>
      )}
    </Loaded>
  );
}

function NoSuchVersion({ version }: { version: string | number }) {
  return (
    <div class="card">
      <Empty title={`There is no version “${version}”`} />
    </div>
  );
}

function OneVersion({ version }: { version: number }) {
  return (
    <Loaded live={useLive(OneConfiguration, { version }, everyMs)}>
      {({ configuration, configurations }) =>
        configuration ? (
          <Version {...configuration} latest={version === configurations.totalCount} />
        ) : (
          <NoSuchVersion version={version} />
        )
      }
    </Loaded>
  );
}

function Versions({ chosen }: { chosen: string | null }) {
  if (chosen === null) return <History />;
  return /^[1-9]\d{0,8}$/.test(chosen) ? <OneVersion version={Number(chosen)} /> : <NoSuchVersion version={chosen} />;
}

export function ConfigurationPage({ params }: PageProps) {
  const chosen = params.get("version");
  return (
    <Page
      title="Configuration"
      about="A version is recorded when a node starts with other settings. Nothing checks who is stated as its author."
      actions={
        <>
          {chosen !== null && (
            <a class="button" href={href("configuration")}>
              All versions
            </a>
          )}
          {can("readContent") && (
            <a class="button" href={href("rehearsal")}>
              Rehearse a change
            </a>
          )}
        </>
      }
    >
      {canForAll("read") ? (
        <div class="stack versions">
          {!can("readContent") && (
            <Notice tone="plain" icon="lock" title="Your role sees which settings changed, but not their values">
              Values and the keys of tables take the role auditor, operator or admin.
            </Notice>
          )}
          <Versions chosen={chosen} />
        </div>
      ) : (
        <div class="card">
          <Empty icon="lock" title="Your token is limited to job types">
            The configuration covers all job types, so its history takes a token without that limit.
          </Empty>
        </div>
      )}
    </Page>
  );
}
