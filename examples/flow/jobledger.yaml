# One interface: SAP's materials go to an MES and a warehouse, its orders to an order system, and SAP hears how each IDoc ended.
tables:
  units: {PCE: piece, KGM: kg, LTR: litre, MTR: metre}
  plants: plants.csv

job_types:
  sap:                        # SAP posts every IDoc to /api/jobs/sap
    processor: route
    queue:                    # the first selector that has a value names the queue
      - {idoc: material, prefix: "in:"}
      - {idoc: E1EDK01/BELNR, prefix: "in:order:"}
    attributes:
      material: {idoc: material}
      plant: {xpath: //E1MARCM/WERKS}
      order: {idoc: E1EDK01/BELNR}
    then:                     # each entry whose condition holds makes a job
      - {type: SAP-I-01, when: '.EDI_DC40.MESTYP == "MATMAS"'}
      - {type: to-warehouse, when: 'any(.E1MARAM[]?.E1MARCM[]?; .WERKS == "1000")'}
      - {type: to-orders, when: '.EDI_DC40.MESTYP == "ORDERS"'}
    unmatched: fail
    acknowledge: {type: to-sap, every: 2s}     # short, so that the demo need not wait
    expect: {cron: "0 10 * * MON-FRI", zone: Europe/Rome}   # alerts if no IDoc came since the last tick

  SAP-I-01:                   # built in: applies the IDoc to the material, and gives the whole material as $output
    attributes:
      material: {idoc: material}               # for IDocs that are submitted to this type directly
    then:
      - {type: to-mes, when: '$output.type == "FERT"', send: output}

  to-mes:
    processor: http
    method: PUT
    url: ${MES_URL}/materials/{material}
    map: '{number, text: .description, unit: lookup("units"; .baseUnit)}'
    oauth2: {token_url: "${MES_URL}/token", client_id: jobledger, client_secret: "${MES_SECRET}", scopes: [write]}
    sign: ${WEBHOOK_SECRET}
    succeeds: '$output.status != "error"'
    priority: normal          # high, normal or low

  to-warehouse:
    processor: file
    url: ${WAREHOUSE_URL}     # such as file:///srv/warehouse
    name: "{material}-{id}.csv"
    map: '.E1MARAM[] | {number: (.MATNR_LONG // .MATNR), unit: .MEINS, plant: lookup("plants"; .E1MARCM[].WERKS)}'
    csv: {columns: [number, unit, plant], delimiter: ";"}

  to-orders:
    processor: http
    url: ${ORDERS_URL}
    map: '{order: .E1EDK01[0].BELNR, items: (.E1EDP01 | length)}'

  to-sap:
    processor: http
    url: ${SAP_URL}/sap/bc/idoc_xml?sap-client=100

  order-row:                  # a CSV file of orders becomes a job per row
    processor: exec
    command: [python3, orders.py]
    workers: 4
    queue: {csv: Order, prefix: "order:"}
