//! A Python value as a view.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde_json::Value;

use crate::refusal;

const DEEPEST: usize = 64;
/// An array of up to this many items is named by them, and a larger one by its digest.
const MOST_ITEMS_LISTED: usize = 32;

/// What is JSON already is read here, for speed. The adapter's `plain` turns everything else into that.
pub fn to_value(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    convert(object, 0, &mut 0)
}

/// Also the bytes of the arrays in it, which the value has only a digest of.
pub fn to_value_and_bulk(object: &Bound<'_, PyAny>) -> PyResult<(Value, usize)> {
    let mut bulk = 0;
    Ok((convert(object, 0, &mut bulk)?, bulk))
}

fn convert(object: &Bound<'_, PyAny>, depth: usize, bulk: &mut usize) -> PyResult<Value> {
    static PLAIN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let mut inner = |item: Bound<'_, PyAny>| convert(&item, depth + 1, bulk);
    if depth > DEEPEST {
        Err(refusal(format!("an observation is nested more than {DEEPEST} deep, or holds itself")))
    } else if let Ok(truth) = object.cast_exact::<PyBool>() {
        Ok(truth.is_true().into())
    } else if object.is_instance_of::<PyInt>() {
        object.extract::<i64>().map(Value::from).or_else(|_| Ok(object.str()?.to_string().into()))
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if object.is_none() {
        Ok(Value::Null)
    } else if let Ok(items) = object.cast::<PyTuple>() {
        items.iter().map(inner).collect()
    } else if let Ok(items) = object.cast::<PyList>() {
        items.iter().map(inner).collect()
    } else if let Ok(fields) = object.cast::<PyDict>() {
        // A copy, since a key's `__str__` could change the dict.
        fields.copy()?.iter().map(|(key, item)| Ok((key.str()?.to_string(), inner(item)?))).collect()
    } else if let Ok(real) = object.cast::<PyFloat>() {
        let real = real.value();
        Ok(if real.is_finite() { real.into() } else { real.to_string().into() })
    } else {
        let value =
            inner(PLAIN.import(object.py(), "automaze.adapter.views", "plain")?.call1((object, MOST_ITEMS_LISTED))?);
        *bulk +=
            object.getattr_opt(intern!(object.py(), "nbytes"))?.and_then(|bytes| bytes.extract().ok()).unwrap_or(0);
        value
    }
}

/// The identity that a run gives this view.
#[pyfunction]
pub fn view_of(view: &Bound<'_, PyAny>) -> PyResult<Option<u64>> {
    (!view.is_none()).then(|| Ok(automaze::external::view_of(&to_value(view)?).0)).transpose()
}
