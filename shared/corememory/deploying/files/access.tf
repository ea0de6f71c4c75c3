# Written by `make generate`. Do not edit.
# The account that the functions run as. It reaches one database, Vertex AI's predictions, and our own queues
# and functions; not those of the app beside it.

locals {
  queues = ["corememoryfold", "corememoryjob", "corememoryupkeep"]
  # Cloud Run's names for the functions that Cloud Tasks, Eventarc and Cloud Scheduler call as this account.
  private_services = concat(local.queues, [
    "corememory-link-written", "corememory-memory-written", "corememory-space-link-written",
    "corememory-space-memory-written", "corememory-sweep",
  ], local.mirror_services, var.erase_deleted_users ? ["corememory-user-deleted"] : [])

  # A mirror's trigger is named after the words of its collection's path, as `trigger_name` does it.
  mirrors = try(yamldecode(file("${path.module}/../${var.app_file}")).mirror[*].collection, [])
  mirror_services = [
    for collection in local.mirrors : trimsuffix(substr(join("-", concat(
      ["corememory", "mirror"], regexall("[a-z0-9]+", lower(replace(collection, "/\\{\\w+\\}/", "")))
    )), 0, 49), "-")
  ]
}

data "google_project" "this" {}

# Cloud Build builds the functions as this account, which a new project may have given no role.
resource "google_project_iam_member" "builds" {
  project    = var.project
  role       = "roles/cloudbuild.builds.builder"
  member     = "serviceAccount:${data.google_project.this.number}-compute@developer.gserviceaccount.com"
  depends_on = [google_project_service.api]
}

resource "google_service_account" "functions" {
  account_id   = "corememory"
  display_name = "Core Memory functions"
  depends_on   = [google_project_service.api]
}

resource "google_project_iam_member" "firestore" {
  project = var.project
  role    = "roles/datastore.user"
  member  = google_service_account.functions.member

  condition {
    title      = "Core Memory's database"
    expression = "resource.name == \"projects/${var.project}/databases/${var.database}\""
  }
}

resource "google_project_iam_custom_role" "predict" {
  role_id     = "corememoryPredict"
  title       = "Core Memory: call Vertex AI models"
  permissions = ["aiplatform.endpoints.predict"]
  depends_on  = [google_project_service.api]
}

resource "google_project_iam_member" "vertex" {
  project = var.project
  role    = google_project_iam_custom_role.predict.name
  member  = google_service_account.functions.member
}

resource "google_project_iam_member" "events" {
  project = var.project
  role    = "roles/eventarc.eventReceiver"
  member  = google_service_account.functions.member
}

# To queue a task that carries its own OIDC token, the account must be allowed to act as itself.
resource "google_service_account_iam_member" "signs_tasks" {
  service_account_id = google_service_account.functions.name
  role               = "roles/iam.serviceAccountUser"
  member             = google_service_account.functions.member
}

resource "google_cloud_tasks_queue_iam_member" "enqueues" {
  for_each = toset(var.functions_deployed ? local.queues : [])
  name     = each.key
  location = var.region
  role     = "roles/cloudtasks.enqueuer"
  member   = google_service_account.functions.member
}

resource "google_cloud_run_v2_service_iam_member" "invokes" {
  for_each = toset(var.functions_deployed ? local.private_services : [])
  name     = each.key
  location = var.region
  role     = "roles/run.invoker"
  member   = google_service_account.functions.member
}
