//! Errors and plain data, between Rust and Python.

use std::fmt::Display;
use std::ops::RangeInclusive;

use plyground::ErrorKind;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString};
use serde_json::Value;

pub type Table = serde_json::Map<String, Value>;

pub type Result<T> = std::result::Result<T, Exception>;

/// Lets `?` take the errors of both sides.
pub struct Exception(PyErr);

pub fn bad_input(message: impl Display) -> Exception {
    Exception(PyValueError::new_err(message.to_string()))
}

impl From<plyground::Error> for Exception {
    fn from(error: plyground::Error) -> Self {
        match error.kind() {
            ErrorKind::Input => bad_input(error),
            ErrorKind::Interrupted => Self(PyKeyboardInterrupt::new_err(())),
            _ => Self(PyRuntimeError::new_err(error.to_string())),
        }
    }
}

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Exception> for PyErr {
    fn from(Exception(error): Exception) -> Self {
        error
    }
}

/// Does `work`, which may call a game that is written in Python, and so unwind with its exception.
pub fn playing<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    plyground_core::game::caught(|| Ok(work()))?
}

/// For a message, and short however large it is.
pub fn shown(value: &Bound<PyAny>) -> String {
    let short =
        value.py().import("reprlib").and_then(|reprlib| reprlib.call_method1("repr", (value,))?.extract());
    short.unwrap_or_else(|_| "that".to_owned())
}

/// The argument `name`. PyO3 alone would raise an `OverflowError` that names nothing.
pub fn whole(name: &str, number: &Bound<PyAny>, range: RangeInclusive<u64>) -> Result<u64> {
    number.extract().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (low, high) = range.into_inner();
        bad_input(format!("`{name}`: expected a whole number from {low} to {high}, not {}", shown(number)))
    })
}

pub fn seed(number: &Bound<PyAny>) -> Result<u64> {
    whole("seed", number, 0..=u64::MAX)
}

/// The number of a cell or a trial.
pub fn position(name: &str, number: &Bound<PyAny>) -> Result<u32> {
    Ok(whole(name, number, 0..=u32::MAX.into())? as u32)
}

/// By way of JSON text, since both ends of that refuse data that is circular or too deep.
pub fn to_json(data: &Bound<PyAny>) -> Result<Value> {
    if let Ok(text) = data.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    }
    if let Some(whole) = data.cast_exact::<PyInt>().ok().and_then(|whole| whole.extract::<i64>().ok()) {
        return Ok(whole.into());
    }
    let text = data.py().import("plyground._json")?.call_method1("dumps", (data,))?;
    serde_json::from_str(text.extract()?).map_err(bad_input)
}

pub fn to_table(data: &Bound<PyAny>) -> Result<Table> {
    match to_json(data)? {
        Value::Object(table) => Ok(table),
        _ => Err(bad_input(format!("expected a dict, not {}", shown(data)))),
    }
}

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items = items.iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>()?;
            PyList::new(py, items).map(Bound::into_any)
        }
        Value::Object(table) => {
            let dict = PyDict::new(py);
            for (key, value) in table {
                dict.set_item(key, to_python(py, value)?)?;
            }
            Ok(dict.into_any())
        }
    }
}

pub fn to_dict<'py, 'n>(
    py: Python<'py>,
    metrics: impl IntoIterator<Item = (&'n str, f64)>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in metrics {
        dict.set_item(name, value)?;
    }
    Ok(dict)
}
