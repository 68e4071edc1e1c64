import { getNamedType, isEnumType, isInputObjectType, isObjectType } from "graphql";
import type { GraphQLArgument, GraphQLNamedType, GraphQLSchema, GraphQLType } from "graphql";
import { useState } from "preact/hooks";
import { Card, Choice } from "../ui/layout";

interface Member {
  name: string;
  description?: string | null;
  type?: GraphQLType;
  args?: readonly GraphQLArgument[];
}

function membersOf(type: GraphQLNamedType | null | undefined): readonly Member[] {
  if (isObjectType(type) || isInputObjectType(type)) return Object.values<Member>(type.getFields());
  return isEnumType(type) ? type.getValues() : [];
}

/** The schema's own documentation, a type at a time. */
export function Reference({ schema }: { schema: GraphQLSchema }) {
  const [name, setName] = useState("Query");
  const shown = schema.getType(name);
  const roots = ["Query", "Mutation", "Subscription"].filter((root) => schema.getType(root));
  const link = (type: GraphQLType) => (
    <button type="button" class="type" onClick={() => setName(getNamedType(type).name)}>
      {String(type)}
    </button>
  );
  return (
    <Card
      title={`Reference: ${name}`}
      about={shown?.description}
      actions={<Choice label="Root type" options={roots.map((root) => [root, root])} value={name} onChange={setName} />}
    >
      <dl class="reference" key={name}>
        {membersOf(shown).map(({ name: member, args = [], type, description }) => (
          <div key={member}>
            <dt>
              <strong>{member}</strong>
              {args.map((arg, i) => [
                i > 0 ? ", " : "(",
                `${arg.name}: `,
                link(arg.type),
                i === args.length - 1 && ")",
              ])}
              {type && [": ", link(type)]}
            </dt>
            <dd class="muted">{description}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
