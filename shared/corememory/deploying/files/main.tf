# Written by `make generate`. Do not edit.
# What Core Memory needs of a project, beside what `firebase deploy` makes. It only adds: no resource here
# owns a whole IAM policy, and `terraform destroy` turns no API off.

terraform {
  required_version = ">= 1.5"
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = ">= 6.0"
    }
  }
}

provider "google" {
  project = var.project
  region  = var.region
}

resource "google_project_service" "api" {
  for_each = toset([
    "aiplatform", "artifactregistry", "cloudbuild", "cloudfunctions", "cloudscheduler", "cloudtasks",
    "compute", "eventarc", "firestore", "iam", "logging", "monitoring", "pubsub", "run", "storage",
  ])
  service            = "${each.key}.googleapis.com"
  disable_on_destroy = false
}

output "service_account" {
  description = "The value of COREMEMORY_SERVICE_ACCOUNT."
  value       = google_service_account.functions.email
}
