# Prometheus alert rules for one cluster, whose nodes are scraped as the job "jobledger".
# Every node reports the whole cluster's figures, so the rules take their maximum and never their sum.
groups:
  - name: jobledger
    rules:
      - alert: JobledgerNodeDown
        expr: up{job="jobledger"} == 0 or jobledger_database_up == 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is down or cannot read its database"}

      - alert: JobledgerHasNoOrchestrator
        expr: (max(jobledger_leader) or vector(0)) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No node is the orchestrator, so queues do not fail over and lists stand still"}

      - alert: JobledgerQueuesBlocked
        expr: max(jobledger_queues_blocked) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} queues are blocked; 'jobledger queues --by-cause' says why"}

      - alert: JobledgerQueuesStalled
        expr: max by (kind) (jobledger_queues_stalled{kind!="FAILED"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} queues cannot move ({{ $labels.kind }}); 'jobledger queues --by-cause' says why"}

      - alert: JobledgerChannelFailing
        expr: max by (channel, kind) (jobledger_channel_failing) == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The channel {{ $labels.channel }} ({{ $labels.kind }}) is failing; 'jobledger status' says why"}

      - alert: JobledgerJobBlacklisted
        expr: max by (type) (jobledger_jobs{state="BLACKLISTED"}) > 0
        labels: {severity: critical}
        annotations: {summary: "A job of the type {{ $labels.type }} is held back as a danger to its node"}

      - alert: JobledgerJobWaitsTooLong
        expr: max(jobledger_oldest_waiting_job_age_seconds) > 900
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "A job has waited for {{ $value | humanizeDuration }}"}

      - alert: JobledgerAttemptsFailing
        expr: >-
          max by (type) (rate(jobledger_attempts_failed_total[10m]))
          / max by (type) (rate(jobledger_job_duration_seconds_count[10m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of the attempts of {{ $labels.type }} fail"}

      - alert: JobledgerProjectionBehind
        expr: max by (projection) (jobledger_projection_lag_seconds) > 60 or max by (projection) (jobledger_projection_stopped) == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The projection {{ $labels.projection }} lags or has stopped; see 'jobledger projections list'"}

      - alert: JobledgerExpectedMessageMissing
        expr: max by (type) (jobledger_expectation_missed) == 1
        labels: {severity: critical}
        annotations: {summary: "A job of the type {{ $labels.type }} was expected, and none has come; see 'jobledger status'"}

      - alert: JobledgerAcknowledgedMessagesRefused
        expr: max(jobledger_refused_messages{acknowledged="true"}) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} messages that their senders take for delivered made no job; see 'jobledger refused list'"}

      - alert: JobledgerMessagesRefused
        expr: max(jobledger_refused_messages{acknowledged="false"}) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} messages were refused and wait for an operator; see 'jobledger refused list'"}

      - alert: JobledgerRefusedMessagesDropped
        expr: max(increase(jobledger_refused_messages_dropped_total[1h])) > 0
        labels: {severity: critical}
        annotations: {summary: "The list of refused messages is full, and drops its oldest"}
