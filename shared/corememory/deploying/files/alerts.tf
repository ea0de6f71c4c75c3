# Written by `make generate`. Do not edit.
locals {
  channels = [for channel in google_monitoring_notification_channel.email : channel.id]
  log_alerts = {
    "a job failed" = {
      filter = "jsonPayload.message=\"job failed\""
      advice = "The user keeps their last good profile. `get_status` gives the job's error, and `corememory doctor` checks the model."
    }
    "background work is failing" = {
      filter = "jsonPayload.message=(\"trigger failed\" OR \"task failed\" OR \"sweep failed\")"
      advice = "Core memories may lag. The log line names the error, and `corememory doctor` checks the indexes and queues."
    }
    "memories wait to be folded" = {
      filter = "jsonPayload.message=\"sweep\" jsonPayload.backlog>${var.backlog_users}"
      advice = "The sweep found many users with unfolded changes. `corememory doctor` checks the triggers and queues."
    }
  }
}

resource "google_monitoring_notification_channel" "email" {
  for_each     = var.alert_emails
  display_name = "Core Memory: ${each.key}"
  type         = "email"
  labels       = { email_address = each.key }
  depends_on   = [google_project_service.api]
}

resource "google_monitoring_alert_policy" "log" {
  for_each              = local.log_alerts
  display_name          = "Core Memory: ${each.key}"
  combiner              = "OR"
  notification_channels = local.channels
  depends_on            = [google_project_service.api]

  conditions {
    display_name = each.key
    condition_matched_log {
      filter = <<-FILTER
        resource.type="cloud_run_revision"
        resource.labels.service_name=~"^corememory"
        ${each.value.filter}
      FILTER
    }
  }

  alert_strategy {
    auto_close = "86400s"
    notification_rate_limit {
      period = "3600s"
    }
  }

  documentation {
    content = each.value.advice
  }
}

resource "google_monitoring_alert_policy" "backlog" {
  display_name          = "Core Memory: tasks are piling up"
  combiner              = "OR"
  notification_channels = local.channels
  depends_on            = [google_project_service.api]

  conditions {
    display_name = "Queue depth"
    condition_threshold {
      filter          = <<-FILTER
        metric.type="cloudtasks.googleapis.com/queue/depth"
        AND resource.type="cloud_tasks_queue"
        AND resource.labels.queue_id=starts_with("corememory")
      FILTER
      comparison      = "COMPARISON_GT"
      threshold_value = var.backlog_tasks
      duration        = "900s"

      aggregations {
        alignment_period   = "300s"
        per_series_aligner = "ALIGN_MIN"
      }
    }
  }

  documentation {
    content = "Look for failing tasks first. If they succeed, raise COREMEMORY_MAX_INSTANCES. Jobs that wait for a daily model budget also count."
  }
}
