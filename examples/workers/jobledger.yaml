# jobledger submit order-row orders.csv
job_types:
  order-row:
    processor: exec
    command: [python3, orders.py]
    workers: 4
    queue: {csv: Order, prefix: "order:"}
    attributes: {item: {csv: Item}}
  order-row-node:
    processor: exec
    command: [node, orders.mjs]
    workers: 4
    queue: {csv: Order, prefix: "node-order:"}
