import { useLoad } from "../api/live";
import { Loaded, Page } from "../ui/layout";

// The explorer brings a GraphQL parser, which the other pages should not pay for.
async function load(signal: AbortSignal) {
  const { Explorer, loadSchema } = await import("../explorer/explorer").catch(() => {
    throw new Error("The explorer's script did not arrive. Reload the page once the node answers.");
  });
  return { Explorer, schema: await loadSchema(signal) };
}

export function ExplorerPage() {
  return (
    <Page title="API explorer" about="Operations run against this cluster, with your token. Mutations are real.">
      <Loaded live={useLoad("explorer", load, Infinity)}>
        {({ Explorer, schema }) => <Explorer schema={schema} />}
      </Loaded>
    </Page>
  );
}
