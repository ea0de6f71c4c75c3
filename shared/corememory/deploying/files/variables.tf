# Written by `make generate`. Do not edit.
variable "project" {
  description = "The Firebase project's id."
  type        = string
}

variable "region" {
  description = "As COREMEMORY_REGION."
  type        = string
  default     = "us-central1"
}

variable "database" {
  description = "As COREMEMORY_DATABASE."
  type        = string
  default     = "(default)"
}

variable "erase_deleted_users" {
  description = "As COREMEMORY_ERASE_DELETED_USERS."
  type        = bool
  default     = false
}

variable "app_file" {
  description = "As COREMEMORY_APP. Its mirrors each have a function."
  type        = string
  default     = "corememory.yaml"
}

variable "functions_deployed" {
  description = "Set it after the first `firebase deploy`, to grant access to the functions and queues that it made."
  type        = bool
  default     = false
}

variable "alert_emails" {
  description = "Who is told of failed jobs and of a backlog."
  type        = set(string)
  default     = []
}

variable "backlog_tasks" {
  description = "How many tasks may wait in one queue for 15 minutes before an alert."
  type        = number
  default     = 1000
}

variable "backlog_users" {
  description = "How many users a sweep may find with unfolded changes before an alert."
  type        = number
  default     = 100
}
