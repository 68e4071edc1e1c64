# FIXTURE is the folder with a copy of these files.
lease: 5s
job_types:
  SAP-I-01: {retention: 1ms}
  echo: {attempts: 1}
  patient: {backoff: 30d, max_backoff: 30d}
  kept: {retention: 1ms}
  brief: {retention: 1ms, archive: false}
  routed:
    processor: route
    retention: 1ms
    priority: high
    attributes: {customer: {json: customer}, order: {json: order}, plant: {json: plant}}
    then: [{type: kept}, {type: echo}]
housekeeping:
  storage: "file://${FIXTURE}/cold"
  archive: {cron: "off"}
  delete: {cron: "off"}
  recover: {cron: "off"}
  restart: {cron: "off"}
audit:
  key_file: test-only.key # public, so it proves nothing outside this test
