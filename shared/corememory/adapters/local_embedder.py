"""The embedded Embedder: all-MiniLM-L6-v2 on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corememory.adapters.local_files import Lazy, ModelFiles
from corememory.base.errors import Unavailable
from corememory.base.forks import no_fork
from corememory.base.text import stable_hash, whole_characters
from corememory.ports.embedder import Purpose

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MAX_TOKENS = 256
MAX_THREADS = 8


class LocalEmbedder:
    """`folder` holds `tokenizer.json` and a mean-pooled ONNX model, to use in place of the download."""

    def __init__(self, folder: str | None = None) -> None:
        files = ModelFiles(REPOSITORY, REVISION, folder)
        self._encoder = Lazy(lambda: _Encoder(files), "embedder", files)
        self.name = "local:all-MiniLM-L6-v2"
        if folder is not None:
            path = Path(folder).expanduser().resolve()
            self.name = f"local:{path.name}-{stable_hash(str(path))[:8]}"

    def embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        if not texts:
            return []
        encode = self._encoder.get().encode
        longest_first = sorted(set(texts), key=len, reverse=True)
        threads = min(len(longest_first), os.cpu_count() or 1, MAX_THREADS)
        if threads == 1:
            vectors = {text: encode(text) for text in longest_first}
        else:
            with ThreadPoolExecutor(threads, "embed") as pool:
                vectors = dict(zip(longest_first, pool.map(encode, longest_first), strict=True))
        return [vectors[text] for text in texts]


class _Encoder:
    """Runs one text at a time, on the calling thread.

    The 8-bit model scales its activations over the whole input, so in a padded batch a text's vector would
    depend on its neighbours. On a CPU, one text for each core is as fast as a batch, and needs less memory.
    """

    def __init__(self, files: ModelFiles) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        # onnxruntime enters NumPy by an inner module, which breaks it if another thread is importing it.
        import numpy  # noqa: F401
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for each length of text.
        options.log_severity_level = 4
        self._tokenizer = files.tokenizer(MAX_TOKENS)
        model = files.find("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = [declared.name for declared in self._session.get_inputs()]

    def encode(self, text: str) -> list[float]:
        import numpy as np

        with no_fork():
            ids = np.array([self._tokenizer.encode(whole_characters(text)).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        try:
            with no_fork():
                tokens = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        except Exception as error:
            raise Unavailable(f"The local embedder failed ({type(error).__name__}).") from None
        mean = tokens.mean(axis=0)
        vector: list[float] = (mean / np.linalg.norm(mean)).tolist()
        return vector
