import type { FunctionComponent } from "preact";
import { useLoad } from "../api/live";
import { Loaded } from "../ui/layout";

/** A page whose script is fetched when it is first opened. */
export function onDemand<Props extends object>(
  fetchPage: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const load = () =>
    fetchPage().catch(() => {
      throw new Error("The page's script did not arrive. Reload the page once the node answers.");
    });
  return function OnDemand(props) {
    return <Loaded live={useLoad("page", load, Infinity)}>{(Shown) => <Shown {...props} />}</Loaded>;
  };
}
