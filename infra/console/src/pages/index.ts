import type { FunctionComponent } from "preact";
import type { IconName } from "../ui/icon";
import { ChannelsPage } from "./channels";
import { ClusterPage } from "./cluster";
import { ExplorerPage } from "./explorer";
import { JobPage } from "./job";
import { JobsPage } from "./jobs";
import { onDemand } from "./on-demand";
import { OverviewPage } from "./overview";
import { ProjectionsPage } from "./projections";
import { QueuePage } from "./queue";
import { QueuesPage } from "./queues";
import { ResourcesPage } from "./resources";
import { SchedulesPage } from "./schedules";

export interface PageProps {
  params: URLSearchParams;
}

const ConfigurationPage = onDemand(async () => (await import("./configuration")).ConfigurationPage);
const ExpectationsPage = onDemand(async () => (await import("./expectations")).ExpectationsPage);
const FlowsPage = onDemand(async () => (await import("../flows/flows")).Flows);
const RehearsalPage = onDemand(async () => (await import("./rehearsal")).RehearsalPage);

export const sections: { path: string; title: string; icon: IconName; page: FunctionComponent<PageProps> }[] = [
  { path: "", title: "Overview", icon: "overview", page: OverviewPage },
  { path: "flows", title: "Flows", icon: "flows", page: FlowsPage },
  { path: "jobs", title: "Jobs", icon: "jobs", page: JobsPage },
  { path: "queues", title: "Queues", icon: "queues", page: QueuesPage },
  { path: "cluster", title: "Cluster", icon: "cluster", page: ClusterPage },
  { path: "schedules", title: "Schedules", icon: "schedules", page: SchedulesPage },
  { path: "expectations", title: "Expectations", icon: "expectations", page: ExpectationsPage },
  { path: "channels", title: "Channels", icon: "channels", page: ChannelsPage },
  { path: "resources", title: "Resources", icon: "resources", page: ResourcesPage },
  { path: "projections", title: "Projections", icon: "projections", page: ProjectionsPage },
  { path: "configuration", title: "Configuration", icon: "configuration", page: ConfigurationPage },
  { path: "rehearsal", title: "Rehearsal", icon: "rehearsal", page: RehearsalPage },
  { path: "explorer", title: "API explorer", icon: "explorer", page: ExplorerPage },
];

export const pages = new Map<string, FunctionComponent<PageProps>>([
  ...sections.map(({ path, page }) => [path, page] as const),
  ["job", JobPage],
  ["queue", QueuePage],
]);
