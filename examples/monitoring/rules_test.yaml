# Cases for 'promtool test rules rules_test.yaml'. Two nodes, a and b, report the same cluster.
rule_files: [rules.yaml]
tests:
  - name: a node is down, or cannot read its database
    interval: 1m
    input_series:
      - {series: 'up{job="jobledger", instance="a"}', values: 1 0 1 0x5}
      - {series: 'up{job="jobledger", instance="b"}', values: 1x8}
      - {series: 'up{job="another", instance="c"}', values: 0x8}
      - {series: 'jobledger_database_up{job="jobledger", instance="b"}', values: 1x2 0x5}
    alert_rule_test:
      - {eval_time: 4m, alertname: JobledgerNodeDown, exp_alerts: []}
      - eval_time: 5m
        alertname: JobledgerNodeDown
        exp_alerts:
          - exp_labels: {severity: warning, job: jobledger, instance: a}
            exp_annotations: {summary: "a is down or cannot read its database"}
          - exp_labels: {severity: warning, job: jobledger, instance: b}
            exp_annotations: {summary: "b is down or cannot read its database"}

  - name: the leader changes, and then no node reports at all
    interval: 1m
    input_series:
      - {series: 'jobledger_leader{instance="a"}', values: 1 0 0 0 stale}
      - {series: 'jobledger_leader{instance="b"}', values: 0 0 1 1 stale}
    alert_rule_test:
      - {eval_time: 1m, alertname: JobledgerHasNoOrchestrator, exp_alerts: []}
      - {eval_time: 3m, alertname: JobledgerHasNoOrchestrator, exp_alerts: []}
      - eval_time: 5m
        alertname: JobledgerHasNoOrchestrator
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No node is the orchestrator, so queues do not fail over and lists stand still"}

  - name: queues are blocked and stalled, and each is counted once
    interval: 1m
    input_series:
      - {series: 'jobledger_queues_blocked{instance="a"}', values: 0x11 3x11}
      - {series: 'jobledger_queues_blocked{instance="b"}', values: 0x11 3x11}
      - {series: 'jobledger_queues_stalled{instance="a", kind="FAILED"}', values: 0x11 3x11}
      - {series: 'jobledger_queues_stalled{instance="a", kind="PAUSED"}', values: 0x11 2x11}
      - {series: 'jobledger_queues_stalled{instance="b", kind="PAUSED"}', values: 0x11 2x11}
    alert_rule_test:
      - {eval_time: 21m, alertname: JobledgerQueuesBlocked, exp_alerts: []}
      - {eval_time: 21m, alertname: JobledgerQueuesStalled, exp_alerts: []}
      - eval_time: 22m
        alertname: JobledgerQueuesBlocked
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "3 queues are blocked; 'jobledger queues --by-cause' says why"}
      - eval_time: 22m
        alertname: JobledgerQueuesStalled
        exp_alerts:
          - exp_labels: {severity: warning, kind: PAUSED}
            exp_annotations: {summary: "2 queues cannot move (PAUSED); 'jobledger queues --by-cause' says why"}

  - name: a channel fails for a while, and a read model lags or stops
    interval: 1m
    input_series:
      - {series: 'jobledger_channel_failing{instance="a", channel="inbox", kind="sftp"}', values: 1 0 1x5}
      - {series: 'jobledger_projection_lag_seconds{instance="a", projection="jobs"}', values: 61 60 61x5}
      - {series: 'jobledger_projection_stopped{instance="a", projection="jobs"}', values: 0x7}
      - {series: 'jobledger_projection_stopped{instance="a", projection="stock"}', values: 0 0 1x5}
    alert_rule_test:
      - {eval_time: 6m, alertname: JobledgerChannelFailing, exp_alerts: []}
      - {eval_time: 6m, alertname: JobledgerProjectionBehind, exp_alerts: []}
      - eval_time: 7m
        alertname: JobledgerChannelFailing
        exp_alerts:
          - exp_labels: {severity: warning, channel: inbox, kind: sftp}
            exp_annotations: {summary: "The channel inbox (sftp) is failing; 'jobledger status' says why"}
      - eval_time: 7m
        alertname: JobledgerProjectionBehind
        exp_alerts:
          - exp_labels: {severity: warning, projection: jobs}
            exp_annotations: {summary: "The projection jobs lags or has stopped; see 'jobledger projections list'"}
          - exp_labels: {severity: warning, projection: stock}
            exp_annotations: {summary: "The projection stock lags or has stopped; see 'jobledger projections list'"}

  - name: a job is blacklisted, and one waits too long
    interval: 1m
    input_series:
      - {series: 'jobledger_jobs{instance="a", type="sap", state="BLACKLISTED"}', values: 0 0 0 1}
      - {series: 'jobledger_jobs{instance="a", type="sap", state="FAILED"}', values: 5x3}
      - {series: 'jobledger_oldest_waiting_job_age_seconds{instance="a"}', values: 840+60x3}
    alert_rule_test:
      - {eval_time: 2m, alertname: JobledgerJobBlacklisted, exp_alerts: []}
      - {eval_time: 2m, alertname: JobledgerJobWaitsTooLong, exp_alerts: []}
      - eval_time: 3m
        alertname: JobledgerJobBlacklisted
        exp_alerts:
          - exp_labels: {severity: critical, type: sap}
            exp_annotations: {summary: "A job of the type sap is held back as a danger to its node"}
      - eval_time: 3m
        alertname: JobledgerJobWaitsTooLong
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "A job has waited for 17m 0s"}

  - name: half of one type's attempts fail, few of another's, and a third is idle
    interval: 1m
    input_series:
      - {series: 'jobledger_attempts_failed_total{instance="a", type="to-mes"}', values: 0+50x25}
      - {series: 'jobledger_job_duration_seconds_count{instance="a", type="to-mes"}', values: 0+100x25}
      - {series: 'jobledger_attempts_failed_total{instance="a", type="sap"}', values: 0+5x25}
      - {series: 'jobledger_job_duration_seconds_count{instance="a", type="sap"}', values: 0+100x25}
      - {series: 'jobledger_attempts_failed_total{instance="a", type="idle"}', values: 7x25}
      - {series: 'jobledger_job_duration_seconds_count{instance="a", type="idle"}', values: 7x25}
    alert_rule_test:
      - {eval_time: 9m, alertname: JobledgerAttemptsFailing, exp_alerts: []}
      - eval_time: 25m
        alertname: JobledgerAttemptsFailing
        exp_alerts:
          - exp_labels: {severity: warning, type: to-mes}
            exp_annotations: {summary: "50% of the attempts of to-mes fail"}

  - name: an expected message comes late
    interval: 1m
    input_series:
      - {series: 'jobledger_expectation_missed{instance="a", type="orders"}', values: 0 1 0}
      - {series: 'jobledger_expectation_missed{instance="b", type="orders"}', values: 0 1 0}
      - {series: 'jobledger_expectation_missed{instance="a", type="sap"}', values: 0 0 0}
    alert_rule_test:
      - {eval_time: 0m, alertname: JobledgerExpectedMessageMissing, exp_alerts: []}
      - eval_time: 1m
        alertname: JobledgerExpectedMessageMissing
        exp_alerts:
          - exp_labels: {severity: critical, type: orders}
            exp_annotations: {summary: "A job of the type orders was expected, and none has come; see 'jobledger status'"}
      - {eval_time: 2m, alertname: JobledgerExpectedMessageMissing, exp_alerts: []}

  - name: messages are refused, and then dropped
    interval: 1m
    input_series:
      - {series: 'jobledger_refused_messages{instance="a", acknowledged="false"}', values: 0 4 4}
      - {series: 'jobledger_refused_messages{instance="a", acknowledged="true"}', values: 0 0 2}
      - {series: 'jobledger_refused_messages_dropped_total{instance="a"}', values: 9 9 10x70}
    alert_rule_test:
      - {eval_time: 0m, alertname: JobledgerMessagesRefused, exp_alerts: []}
      - {eval_time: 1m, alertname: JobledgerAcknowledgedMessagesRefused, exp_alerts: []}
      - {eval_time: 1m, alertname: JobledgerRefusedMessagesDropped, exp_alerts: []}
      - eval_time: 1m
        alertname: JobledgerMessagesRefused
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "4 messages were refused and wait for an operator; see 'jobledger refused list'"}
      - eval_time: 2m
        alertname: JobledgerAcknowledgedMessagesRefused
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "2 messages that their senders take for delivered made no job; see 'jobledger refused list'"}
      - eval_time: 2m
        alertname: JobledgerRefusedMessagesDropped
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The list of refused messages is full, and drops its oldest"}
      - {eval_time: 70m, alertname: JobledgerRefusedMessagesDropped, exp_alerts: []}
