"""The Store on Firestore.

It uses the generated client of `google-cloud-firestore`: the hand-written one cannot make a whole-document
write conditional on a version, and converts values several times more slowly.
"""

import math
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import grpc
from google.api_core import exceptions, retry
from google.auth.exceptions import GoogleAuthError
from google.cloud.firestore_v1 import types
from google.cloud.firestore_v1.services.firestore import FirestoreClient
from google.cloud.firestore_v1.services.firestore.transports import FirestoreGrpcTransport

from corememory.adapters.firestore_values import read_fields, write_fields, write_value, write_vector
from corememory.base.caching import cached_property
from corememory.base.emulation import firestore_emulator
from corememory.base.errors import TooLarge, Unavailable
from corememory.ports.store import ABSENT, VECTOR, Doc, Index, Query, StaleWrite, Write, index_for

T = TypeVar("T")
TIMEOUT = 60
_SCORE = "corememory_score"
_OPERATORS = {
    "==": "EQUAL",
    "in": "IN",
    "contains": "ARRAY_CONTAINS",
    "<": "LESS_THAN",
    "<=": "LESS_THAN_OR_EQUAL",
    ">": "GREATER_THAN",
    ">=": "GREATER_THAN_OR_EQUAL",
}
_PASSING = (
    exceptions.Aborted,
    exceptions.ServiceUnavailable,
    exceptions.ResourceExhausted,
    exceptions.InternalServerError,
)
_RETRY = retry.Retry(retry.if_exception_type(*_PASSING), initial=0.05, maximum=2, timeout=15)
_MAY_HAVE_LANDED = (exceptions.ServiceUnavailable, exceptions.InternalServerError)
_STALE = (exceptions.FailedPrecondition, exceptions.AlreadyExists, exceptions.NotFound)


@dataclass
class Usage:
    """Operations as Firestore bills them. Deletes count as writes."""

    reads: int = 0
    writes: int = 0
    count_scans: bool = False
    """Also count the entries that a vector search scans, which takes one more request."""
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False)

    def add(self, reads: int = 0, writes: int = 0) -> None:
        with self._lock:
            self.reads += reads
            self.writes += writes


class FirestoreStore:
    def __init__(self, project: str, database: str, indexes: Sequence[Index]) -> None:
        self.usage = Usage()
        self._closed = False
        self._indexes = indexes
        self._database = f"projects/{project}/databases/{database}"
        self._root = f"{self._database}/documents"
        self._emulator = firestore_emulator()
        metadata = [("google-cloud-resource-prefix", self._database)]
        metadata += [("authorization", "Bearer owner")] if self._emulator else []
        self._options: dict[str, Any] = {"metadata": metadata, "timeout": TIMEOUT, "retry": None}

    def get(self, path: str, fields: Sequence[str] | None = None) -> Doc | None:
        return self.get_many([path], fields)[0]

    def get_many(self, paths: Sequence[str], fields: Sequence[str] | None = None) -> list[Doc | None]:
        if not paths:
            return []
        request = types.BatchGetDocumentsRequest(database=self._database)
        raw = types.BatchGetDocumentsRequest.pb(request)
        raw.documents.extend(f"{self._root}/{path}" for path in dict.fromkeys(paths))
        if fields is not None:
            raw.mask.field_paths.extend(map(_field, fields or ["__name__"]))
        replies = self._stream(self._client.batch_get_documents, request)
        self.usage.add(reads=len(raw.documents))
        docs = {doc.path: doc for doc in (self._doc(r.found, fields) for r in replies if r.HasField("found"))}
        return [docs.get(path) for path in paths]

    def query(self, query: Query) -> list[Doc]:
        index_for(self._indexes, query)
        request = types.RunQueryRequest(parent=self._parent(query.collection))
        self._describe(types.RunQueryRequest.pb(request).structured_query, query)
        return [] if query.limit == 0 else self._run(request, query.fields)

    def count(self, query: Query) -> int:
        index_for(self._indexes, query)
        total = self._count(query)
        self.usage.add(reads=max(1, math.ceil(total / 1000)))
        return total

    def nearest(self, query: Query, vector: Sequence[float]) -> list[tuple[Doc, float]]:
        index_for(self._indexes, query, vector=True)
        fields = None if query.fields is None else [*query.fields, _SCORE]
        request = types.RunQueryRequest(parent=self._parent(query.collection))
        structured = types.RunQueryRequest.pb(request).structured_query
        self._describe(structured, replace(query, limit=None, fields=fields))
        search = structured.find_nearest
        search.vector_field.field_path = VECTOR
        write_vector(search.query_vector, vector)
        search.distance_measure = "DOT_PRODUCT"
        search.limit.value = query.limit
        search.distance_result_field = _SCORE
        if self.usage.count_scans:
            self.usage.add(reads=math.ceil(self._count(replace(query, limit=None)) / 100))
        return [(doc, doc.data.pop(_SCORE)) for doc in self._run(request, fields)]

    def commit(self, writes: Sequence[Write]) -> int:
        request = types.CommitRequest(database=self._database)
        for write in writes:
            self._encode(types.CommitRequest.pb(request).writes.add(), write)

        in_doubt = False

        def send() -> Any:
            nonlocal in_doubt
            try:
                return self._client.commit(request=request, **self._options)
            except _MAY_HAVE_LANDED:
                in_doubt = True
                raise
            except _STALE as error:
                if "database" in error.message.lower() and "document" not in error.message.lower():
                    raise
                if in_doubt:
                    # Our own first try may be the other writer, so `StaleWrite` could be false.
                    raise Unavailable("Firestore's reply was lost, so the write may have landed.") from None
                raise StaleWrite from None

        reply = types.CommitResponse.pb(self._ask(send))
        self.usage.add(writes=len(writes))
        return int(reply.commit_time.ToMicroseconds())

    def document_ids(self, collection: str) -> Iterator[str]:
        request = types.ListDocumentsRequest(
            parent=self._parent(collection),
            collection_id=collection.rpartition("/")[2],
            page_size=300,
            show_missing=True,
            mask={"field_paths": []},
        )
        while True:
            page = self._ask(lambda: self._client.list_documents(request=request, **self._options))
            self.usage.add(reads=max(1, len(page.documents)))
            yield from (document.name.rpartition("/")[2] for document in page.documents)
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def collections(self, path: str) -> list[str]:
        self.usage.add(reads=1)
        request = types.ListCollectionIdsRequest(parent=f"{self._root}/{path}", page_size=300)
        return self._ask(lambda: sorted(self._client.list_collection_ids(request=request, **self._options)))

    def scrub(self, *, thorough: bool = False) -> None:
        """Google holds Firestore's files, and clears deleted data from them on its own schedule."""

    def finish_scrub(self, *, at_leisure: bool = True) -> None:
        pass

    def close(self) -> None:
        self._closed = True
        if client := self.__dict__.pop("_client", None):
            client.transport.close()

    @cached_property
    def _client(self) -> FirestoreClient:
        if self._closed:
            raise Unavailable("This Core Memory was closed. Open it again.")
        if self._emulator:
            channel = grpc.insecure_channel(self._emulator, [("grpc.max_receive_message_length", -1)])
            return FirestoreClient(transport=FirestoreGrpcTransport(host=self._emulator, channel=channel))
        try:
            return FirestoreClient()
        except GoogleAuthError:
            raise Unavailable("No Google credentials. Run `gcloud auth application-default login`.") from None

    def _ask(self, request: Callable[[], T]) -> T:
        try:
            answer: T = _RETRY(request)()
        except exceptions.FailedPrecondition as error:
            advice = "Deploy firestore.indexes.json, and wait for the indexes to build."
            raise Unavailable(f"Firestore lacks an index or a database. {advice}") from error
        except exceptions.PermissionDenied as error:
            raise Unavailable("Firestore refused access. The account needs roles/datastore.user.") from error
        except exceptions.InvalidArgument as error:
            # Not `Unavailable`: the same request would be refused again.
            raise TooLarge("Firestore refused the request as past one of its limits.") from error
        except (exceptions.GoogleAPIError, GoogleAuthError) as error:
            cause = error.cause if isinstance(error, exceptions.RetryError) else error
            raise Unavailable(f"Firestore failed with {type(cause).__name__}. Try again.") from error
        return answer

    def _stream(self, method: Callable[..., Any], request: Any) -> list[Any]:
        return self._ask(
            lambda: [type(reply).pb(reply) for reply in method(request=request, **self._options)]
        )

    def _run(self, request: types.RunQueryRequest, fields: Sequence[str] | None) -> list[Doc]:
        replies = self._stream(self._client.run_query, request)
        docs = [self._doc(reply.document, fields) for reply in replies if reply.HasField("document")]
        self.usage.add(reads=max(1, len(docs)))
        return docs

    def _count(self, query: Query) -> int:
        request = types.RunAggregationQueryRequest(parent=self._parent(query.collection))
        aggregation = types.RunAggregationQueryRequest.pb(request).structured_aggregation_query
        self._describe(aggregation.structured_query, replace(query, fields=None))
        aggregation.aggregations.add(alias="n").count.SetInParent()
        replies = self._stream(self._client.run_aggregation_query, request)
        return sum(r.result.aggregate_fields["n"].integer_value for r in replies if r.HasField("result"))

    def _parent(self, collection: str) -> str:
        return f"{self._root}/{collection}".rpartition("/")[0]

    def _describe(self, target: Any, query: Query) -> None:
        target.from_.add(collection_id=query.collection.rpartition("/")[2], all_descendants=query.group)
        for name in [] if query.fields is None else query.fields or ["__name__"]:
            target.select.fields.add(field_path=_field(name))
        for name, op, value in query.where:
            target.where.composite_filter.op = "AND"
            if value is None:
                test = target.where.composite_filter.filters.add().unary_filter
                test.field.field_path, test.op = _field(name), "IS_NULL"
                continue
            condition = target.where.composite_filter.filters.add().field_filter
            if op == "in" and len(value) == 1:
                op, value = "==", value[0]
            condition.field.field_path = _field(name)
            condition.op = _OPERATORS[op]
            write_value(condition.value, value)
        order = list(query.order)
        if query.after is not None:
            order.append("-__name__" if order and order[-1].startswith("-") else "__name__")
            *values, last = query.after
            for value in values:
                write_value(target.start_at.values.add(), value)
            path = last if query.group else f"{query.collection}/{last}"
            target.start_at.values.add(reference_value=f"{self._root}/{path}")
        for name in order:
            step = target.order_by.add(direction="DESCENDING" if name.startswith("-") else "ASCENDING")
            step.field.field_path = _field(name.lstrip("-"))
        if query.limit is not None:
            target.limit.value = query.limit

    def _encode(self, target: Any, write: Write) -> None:
        name = f"{self._root}/{write.path}"
        if write.action == "delete":
            target.delete = name
        else:
            target.update.name = name
            write_fields(target.update.fields, write.data)
        if write.action == "patch":
            target.update_mask.SetInParent()
            target.update_mask.field_paths.extend(map(_field, write.data))
            target.current_document.exists = True
        if write.expect == ABSENT:
            target.current_document.exists = False
        elif write.expect is not None:
            target.current_document.update_time.FromMicroseconds(write.expect)

    def _doc(self, document: Any, fields: Sequence[str] | None) -> Doc:
        if fields is None and VECTOR in document.fields:
            del document.fields[VECTOR]
        return Doc(
            document.name[len(self._root) + 1 :],
            read_fields(document.fields),
            document.update_time.ToMicroseconds(),
            document.create_time.ToMicroseconds(),
        )


def _field(name: str) -> str:
    if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        return name
    return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"
