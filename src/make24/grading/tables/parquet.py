"""Parquet files."""

import pickle
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from make24.engine.model.errors import InputError, as_damage
from make24.grading.tables.cells import Batches, Row, as_text, make_room


def _batches(path: Path) -> Iterator[Any]:
    with as_damage(path.name), pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        yield from file.iter_batches(1000, use_threads=False)


def names(path: Path) -> list[str]:
    with as_damage(path.name):
        return list(pq.read_schema(path).names)


def rows(path: Path) -> Iterator[Row]:
    for batch in _batches(path):
        with as_damage(path.name):
            batch.validate(full=True)
            found = batch.cast(pa.schema(map(_for_python, batch.schema))).to_pylist()
        yield from found


def _for_python(field: Any) -> Any:
    """Python's times stop at microseconds, so finer ones are read as text."""
    kind = field.type
    if pa.types.is_struct(kind):
        return field.with_type(pa.struct(map(_for_python, kind)))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return field.with_type(pa.large_list(_for_python(kind.value_field)))
    return field.with_type(pa.string()) if getattr(kind, "unit", "") == "ns" else field


def extend(path: Path, draft: Path, example: Row, added: Iterator[Sequence[object]]) -> None:
    """A copy with more columns, in which every type stays as it is."""
    schema = pq.read_schema(path)
    fields = map(pa.Field.with_name, schema, make_room(schema.names, example))
    schema = pa.schema([*fields, *pa.Table.from_pylist([example]).schema], schema.metadata)
    with pq.ParquetWriter(draft, schema) as writer:
        for batch in _batches(path):
            columns = zip(*islice(added, len(batch)), strict=True)
            try:
                writer.write_batch(pa.record_batch([*batch.columns, *columns], schema=schema))
            except pa.ArrowException as error:
                raise InputError(f"Parquet cannot hold these rows: {error}") from None
        next(added, None)  # whatever gives them may still refuse at its end


def write(path: Path, columns: Sequence[str], batches: Batches, example: Row) -> None:
    # A column's type is known only after its last row, so the batches wait in a spool.
    types = {name: pa.array([example.get(name)]).type for name in columns}
    with TemporaryFile(dir=path.parent) as spool:
        count = 0
        for batch in batches:
            count += 1
            cells = {name: [row.get(name) for row in batch] for name in columns}
            types = {name: _joint_type(types[name], cells[name]) for name in columns}
            pickle.dump(cells, spool)
        # Parquet has no type for an object without keys.
        types = {n: pa.string() if "struct<>" in str(kind) else kind for n, kind in types.items()}
        spool.seek(0)
        try:
            with pq.ParquetWriter(
                path, pa.schema({as_text(n): types[n] for n in columns})
            ) as writer:
                for _batch in range(count):
                    cells = pickle.load(spool)
                    writer.write_table(
                        pa.table({as_text(n): _array(cells[n], types[n]) for n in columns})
                    )
        except pa.ArrowException as error:
            raise InputError(f"Parquet cannot hold these rows: {error}") from None


def _joint_type(known: Any, values: list[Any]) -> Any:
    try:
        schemas = [pa.schema({"": kind}) for kind in (known, pa.array(values).type)]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError, UnicodeError):
        return pa.string()


def _array(values: list[Any], kind: Any) -> Any:
    if kind == pa.string():
        values = [None if value is None else as_text(value) for value in values]
    return pa.array(values, kind)
