"""The container against the safetensors package itself."""

import io

import numpy as np
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from polysemy.storage.container import DTYPES, arrays_in, write_arrays

ARRAYS = st.dictionaries(
    st.text("abé. ", min_size=1),
    hnp.arrays(st.sampled_from(list(DTYPES.values())), hnp.array_shapes(min_side=0)),
)


def described(arrays):
    return {name: (array.dtype, array.shape, array.tobytes()) for name, array in arrays.items()}


@given(ARRAYS)
def test_the_package_reads_what_we_write(arrays):
    transposed = {name: array.T for name, array in arrays.items()}
    file = io.BytesIO()
    write_arrays(file, transposed)
    assert described(safetensors.numpy.load(file.getvalue())) == described(transposed)
    ours = arrays_in(np.frombuffer(file.getvalue(), np.uint8))
    assert all(array.flags.aligned for array in ours.values())


@given(ARRAYS)
def test_we_read_what_the_package_writes(arrays):
    data = safetensors.numpy.save(arrays, metadata={"made by": "another"})
    assert described(arrays_in(np.frombuffer(data, np.uint8))) == described(arrays)
