job_types:
  plain: {processor: exec, command: ["true"]}
  other: {processor: exec, command: ["true"]}
  batch: {processor: exec, command: ["true"], queue: {idoc: E1BATMAS/MATERIAL, prefix: "in:"}}
  number: {processor: exec, command: ["true"], queue: {json: order.id}}
  buyer: {processor: exec, command: ["true"], queue: {xpath: "concat('order:', //ID[@scheme='urn:buyer'])"}}
  packet: {processor: exec, command: ["true"], queue: {xpath: //BELNR}}
  sender: {processor: exec, command: ["true"], queue: {idoc: sender}}
  material: {processor: exec, command: ["true"], queue: {idoc: material, prefix: "mes:"}}
sources:
  inbox: {url: "file://${INBOX}", type: plain, settle: 100ms}
