//! The short strings and small records that observations share. Nobody can change either.

use std::{cell::Cell, ptr};

use pyo3::{
    prelude::*,
    sync::PyOnceLock,
    types::{PyBool, PyDict, PyInt, PyString, PyTuple, PyType},
};
use rustc_hash::FxHashMap;

const FIELDS_MAX: usize = 4;
/// Four scalars and the number of their shape make one key of 64 bits.
const SCALAR_BITS: usize = 14;
/// Enough for the names of members, and of most seats and roles.
const STRING_BYTES_MAX: usize = 24;
/// A full table is emptied. Together these hold a thread to about 20 MB.
const RECORDS_MAX: usize = 1 << 16;
const STRINGS_MAX: usize = 1 << 12;

/// `None`, `False`, `True`, or a small whole number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scalar(u16);

impl Scalar {
    pub const NONE: Self = Self(0);
    const FALSE: Self = Self(1);
    const TRUE: Self = Self(2);
    const ZERO: Self = Self(3);

    #[inline]
    pub fn to_object(self, py: Python<'_>) -> Bound<'_, PyAny> {
        match self {
            Self::NONE => py.None().into_bound(py),
            Self::FALSE | Self::TRUE => PyBool::new(py, self == Self::TRUE).to_owned().into_any(),
            Self(code) => PyInt::new(py, code - Self::ZERO.0).into_any(),
        }
    }
}

impl From<bool> for Scalar {
    #[inline]
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

impl TryFrom<i64> for Scalar {
    type Error = ();

    #[inline]
    fn try_from(number: i64) -> Result<Self, ()> {
        let fits = (0..(1 << SCALAR_BITS) - i64::from(Self::ZERO.0)).contains(&number);
        fits.then(|| Self(Self::ZERO.0 + number as u16)).ok_or(())
    }
}

/// A few scalars with their names. A tuple's names are empty.
#[derive(Default)]
pub struct Record {
    names: [&'static str; FIELDS_MAX],
    length: usize,
    scalars: u64,
}

impl Record {
    #[inline]
    pub fn has_room(&self) -> bool {
        self.length < FIELDS_MAX
    }

    #[inline]
    pub fn push(&mut self, name: &'static str, scalar: Scalar) {
        self.names[self.length] = name;
        self.scalars |= u64::from(scalar.0) << (self.length * SCALAR_BITS);
        self.length += 1;
    }

    #[inline]
    fn names(&self) -> &[&'static str] {
        &self.names[..self.length]
    }

    pub fn fields<'py>(
        &self,
        py: Python<'py>,
    ) -> impl ExactSizeIterator<Item = (&'static str, Bound<'py, PyAny>)> {
        self.names().iter().enumerate().map(move |(at, &name)| {
            let code = (self.scalars >> (at * SCALAR_BITS)) % (1 << SCALAR_BITS);
            (name, Scalar(code as u16).to_object(py))
        })
    }
}

#[derive(Default)]
pub struct Shared {
    strings: FxHashMap<Box<str>, Py<PyAny>>,
    /// The names of each type of record that has been met. The games have a dozen.
    shapes: Vec<Vec<&'static str>>,
    records: FxHashMap<u64, Py<PyAny>>,
}

impl Shared {
    /// Lends this thread's. It is taken out meanwhile, since making an object can run Python code.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SHARED: Cell<Option<Box<Shared>>> = const { Cell::new(None) });
        let mut shared = SHARED.take().unwrap_or_default();
        let done = work(&mut shared);
        SHARED.set(Some(shared));
        done
    }

    #[inline]
    pub fn string<'py>(&mut self, py: Python<'py>, text: &str) -> Bound<'py, PyAny> {
        if text.len() > STRING_BYTES_MAX {
            return PyString::new(py, text).into_any();
        }
        match self.strings.get(text) {
            Some(known) => known.bind(py).clone(),
            None => self.add_string(py, text),
        }
    }

    #[cold]
    fn add_string<'py>(&mut self, py: Python<'py>, text: &str) -> Bound<'py, PyAny> {
        if self.strings.len() == STRINGS_MAX {
            self.strings.clear();
        }
        let string = PyString::new(py, text).into_any();
        self.strings.insert(text.into(), string.clone().unbind());
        string
    }

    #[inline(always)]
    pub fn record<'py>(&mut self, py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyAny>> {
        let key =
            record.scalars | (self.shape(record.names()) as u64) << (FIELDS_MAX * SCALAR_BITS);
        match self.records.get(&key) {
            Some(known) => Ok(known.bind(py).clone()),
            None => self.add_record(py, key, record),
        }
    }

    /// Names are compared by their addresses. At worst, one shape then has two numbers.
    #[inline(always)]
    fn shape(&mut self, names: &[&'static str]) -> usize {
        let is_it = |shape: &Vec<&str>| {
            shape.len() == names.len() && shape.iter().zip(names).all(|(a, b)| ptr::eq(*a, *b))
        };
        self.shapes.iter().position(is_it).unwrap_or_else(|| {
            self.shapes.push(names.into());
            self.shapes.len() - 1
        })
    }

    #[cold]
    fn add_record<'py>(
        &mut self,
        py: Python<'py>,
        key: u64,
        record: &Record,
    ) -> PyResult<Bound<'py, PyAny>> {
        if self.records.len() == RECORDS_MAX {
            self.records.clear();
        }
        let made = if record.names[0].is_empty() {
            PyTuple::new(py, record.fields(py).map(|(_, value)| value))?.into_any()
        } else {
            let dict = PyDict::new(py);
            for (name, value) in record.fields(py) {
                dict.set_item(self.string(py, name), value)?;
            }
            static RECORD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
            RECORD.import(py, "gyoji._record", "Record")?.call1((dict,))?
        };
        self.records.insert(key, made.clone().unbind());
        Ok(made)
    }
}
