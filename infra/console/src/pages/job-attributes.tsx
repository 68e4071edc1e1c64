import { useState } from "preact/hooks";
import type { JobRelations } from "../api/generated";
import { href } from "../route";
import { count } from "../text/words";
import { Badge } from "../ui/badges";
import { Button, Card } from "../ui/layout";

const valuesAtFirst = 20;

type Attribute = JobRelations["attributeValues"][number];

function Values({ name, values, truncated }: Attribute) {
  const [expanded, setExpanded] = useState(false);
  const shown = expanded ? values : values.slice(0, valuesAtFirst);
  return (
    <dd class="row">
      {shown.map((value) => (
        <a key={value} class="value" href={href("jobs", { where: `${name}=${value}` })}>
          <bdi>{value}</bdi>
        </a>
      ))}
      {values.length > valuesAtFirst && (
        <Button kind="quiet" onClick={() => setExpanded(!expanded)}>
          {expanded ? "Show fewer" : `Show all ${count(values.length)}`}
        </Button>
      )}
      {truncated && (
        <p class="muted">
          <Badge tone="warn">Limit reached</Badge> The message has more values, by which no search finds this job.
        </p>
      )}
    </dd>
  );
}

export function Attributes({ attributes }: { attributes: Attribute[] }) {
  if (attributes.length === 0) return null;
  return (
    <Card title="Attributes">
      <dl class="attributes">
        {attributes.map((attribute) => (
          <div key={attribute.name}>
            <dt>{attribute.name}</dt>
            <Values {...attribute} />
          </div>
        ))}
      </dl>
    </Card>
  );
}
