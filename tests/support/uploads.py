"""Sending a file as the console does."""

import base64


def send(user, name, text):
    data = text.encode() if isinstance(text, str) else text
    id = user.start_upload(name=name, size=len(data)).upload.id
    user.upload_part(id=id, offset=0, data=base64.b64encode(data).decode())
    return id


def upload(user, name, text, dry_run=False, **options):
    id = send(user, name, text)
    while not (report := user.import_upload(id=id, dry_run=dry_run, options=options).report).done:
        pass
    return report
