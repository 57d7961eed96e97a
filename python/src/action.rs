//! The text of the reply that an action stands for.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple},
};
use serde::ser::{Error, Serialize, Serializer};

/// No reader of replies goes deeper. It also stops a dict that holds itself.
const DEPTH_MAX: u32 = 128;

/// A string is the reply itself, and a dict is written as JSON. That is several times as quick here
/// as in Python's `json`.
pub fn reply_text(action: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(text) = action.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned());
    }
    if !action.is_instance_of::<PyDict>() {
        let found = action.get_type().name()?;
        return Err(PyTypeError::new_err(format!("an action is a str or a dict, not {found}")));
    }
    let written = serde_json::to_string(&Json { value: action.clone(), depth: 0 });
    written.map_err(|error| PyTypeError::new_err(format!("the action is not JSON: {error}")))
}

struct Json<'py> {
    value: Bound<'py, PyAny>,
    depth: u32,
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, inner) = (&self.value, |value| Self { value, depth: self.depth + 1 });
        if self.depth > DEPTH_MAX {
            Err(Error::custom(format!("it is nested over {DEPTH_MAX} levels deep")))
        } else if let Ok(text) = value.cast::<PyString>() {
            serializer.serialize_str(&text.to_string_lossy())
        } else if let Ok(truth) = value.cast::<PyBool>() {
            serializer.serialize_bool(truth.is_true())
        } else if value.is_instance_of::<PyInt>() {
            serializer.serialize_i64(value.extract().map_err(Error::custom)?)
        } else if let Ok(dict) = value.cast::<PyDict>() {
            serializer.collect_map(dict.iter().map(|(name, value)| (inner(name), inner(value))))
        } else if let Ok(list) = value.cast::<PyList>() {
            serializer.collect_seq(list.iter().map(inner))
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            serializer.collect_seq(tuple.iter().map(inner))
        } else if value.is_none() {
            serializer.serialize_none()
        } else if let Ok(number) = value.cast::<PyFloat>() {
            serializer.serialize_f64(number.value())
        } else if let Ok(plain) = value.call_method0("tolist") {
            // NumPy's and PyTorch's numbers and arrays have this method.
            inner(plain).serialize(serializer)
        } else {
            let found = value.get_type().name().map_err(Error::custom)?;
            Err(Error::custom(format!("it holds a value of the type {found}")))
        }
    }
}
