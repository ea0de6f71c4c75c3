"""`corememory init`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from corememory.deploying.codebase import Setup


def command(
    app: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of your app's firebase.json.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change.")] = False,
    region: Annotated[
        str | None, typer.Option(metavar="NAME", help="The functions' region.", show_default="us-central1")
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The Firestore database.", show_default="the default one"),
    ] = None,
    root: Annotated[
        str | None, typer.Option(metavar="NAME", help="The root collection.", show_default="corememory")
    ] = None,
    spare: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A collection of yours that neither your rules nor your indexes name."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Go on despite a clash of names or a wide rule.")
    ] = False,
) -> None:
    """Add Core Memory to a Firebase app, or upgrade it there."""
    from corememory.deploying.codebase import plan_init
    from corememory.deploying.env_files import projects_of

    given = {"region": region, "database": database, "root": root}
    chosen = {name: value for name, value in given.items() if value is not None}
    setup = plan_init(app, chosen, spare or (), force=force)
    listed, project = list(setup.changes.listed()), projects_of(app).get("default", "PROJECT")
    if not dry_run:
        setup.changes.apply()
    for verb, path in listed:
        print(f"would {verb}" if dry_run else f"{verb}d", _within(app, path))
    for warning in setup.changes.warnings:
        typer.secho(f"Warning: {warning}", fg="yellow", err=True)
    if dry_run or not listed:
        print("Dry run, nothing was written." if listed else "Everything is up to date.")
    if not dry_run:
        print(f"\nNext, in {app.resolve()}:\n")
        for number, step in enumerate(_next_steps(setup, _within(app, setup.folder), project), 1):
            print(f"{number}. {step[0]}", *step[1:], sep="\n     ")


def _within(app: Path, path: Path) -> str:
    return (path.relative_to(app) if path.is_relative_to(app) else path).as_posix()


def _next_steps(setup: "Setup", folder: str, project: str) -> list[list[str]]:
    """Each is a sentence and its commands."""
    folder, project = shlex.quote(folder), shlex.quote(project)
    python, terraform = setup.runtime.replace("python3", "python3."), f"terraform -chdir={folder}/infra"
    venv = "" if (setup.folder / "venv").exists() else f"{python} -m venv venv && "
    steps = [
        [f"Say in {folder}/corememory.yaml which collections to mirror. Settings are in .env there."],
        [
            "Install the functions. The emulators then run them too, "
            "with `--only auth,firestore,functions,tasks`.",
            f"(cd {folder} && {venv}venv/bin/pip install -r requirements.txt)",
        ],
        [
            "Enable the APIs, and make the functions' account.",
            "gcloud auth application-default login",
            f"{terraform} init",
            f"{terraform} apply -var project={project}",
        ],
        [
            "Deploy. If a project's first trigger fails, wait a few minutes and repeat this.",
            f"firebase deploy --project {project} --only firestore,functions:corememory",
        ],
        [
            "Let the account use the queues and functions that now exist.",
            f"echo 'functions_deployed = true' > {folder}/infra/deployed.auto.tfvars",
            f"{terraform} apply -var project={project}",
        ],
        [
            "Check it, once the indexes are built.",
            f"(cd {folder} && set -a && . ./.env && venv/bin/corememory doctor --project {project})",
        ],
    ]
    if setup.is_upgrade:
        steps[2][0] += " Leave this out if they are deployed already."
    return steps
