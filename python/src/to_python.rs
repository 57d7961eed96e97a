//! Makes Python's own values of anything that serialises, with no JSON text between.
//!
//! A view is mostly small records, such as a cell with its troops, which recur from turn to turn and
//! from game to game. Each is made once, read-only, and shared. That makes a view quicker to build,
//! and smaller in a replay buffer.

use std::fmt;

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyList, PyTuple},
};
use serde::ser::{self, Impossible, Serialize};

use crate::shared::{Record, Scalar, Shared};

pub fn to_python(py: Python<'_>, value: &impl Serialize) -> PyResult<Py<PyAny>> {
    Shared::with(|shared| {
        let item = value.serialize(Converter { py, shared }).map_err(|Error(error)| *error)?;
        Ok(item.into_object(py).unbind())
    })
}

/// Boxed, so that results stay small.
#[derive(Debug)]
struct Error(Box<PyErr>);

type Result<T> = std::result::Result<T, Error>;

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(Box::new(error))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

impl ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        PyTypeError::new_err(message.to_string()).into()
    }
}

/// A scalar becomes an object only once it is known to be in no shared record.
enum Item<'py> {
    Scalar(Scalar),
    Object(Bound<'py, PyAny>),
}

impl<'py> Item<'py> {
    #[inline]
    fn into_object(self, py: Python<'py>) -> Bound<'py, PyAny> {
        match self {
            Self::Scalar(scalar) => scalar.to_object(py),
            Self::Object(object) => object,
        }
    }
}

struct Converter<'a, 'py> {
    py: Python<'py>,
    shared: &'a mut Shared,
}

impl<'py> Converter<'_, 'py> {
    #[inline]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Result<Item<'py>> {
        value.serialize(Converter { py: self.py, shared: self.shared })
    }

    #[inline]
    fn object(&mut self, value: &(impl Serialize + ?Sized)) -> Result<Bound<'py, PyAny>> {
        Ok(self.item(value)?.into_object(self.py))
    }

    #[inline]
    fn number(self, number: impl TryInto<Scalar> + IntoPyObject<'py> + Copy) -> Result<Item<'py>> {
        Ok(match number.try_into() {
            Ok(scalar) => Item::Scalar(scalar),
            Err(_) => Item::Object(number.into_bound_py_any(self.py)?),
        })
    }
}

/// Each is a method of `Serializer` that passes its value to another.
macro_rules! widen {
    ($($method:ident($type:ty) => $wider:ident),* $(,)?) => {
        $(#[inline]
        fn $method(self, value: $type) -> Result<Item<'py>> {
            self.$wider(value.into())
        })*
    };
}

fn unused<T>(what: &str) -> Result<T> {
    Err(ser::Error::custom(format!("no observation has {what}")))
}

impl<'a, 'py> ser::Serializer for Converter<'a, 'py> {
    type Ok = Item<'py>;
    type Error = Error;
    type SerializeSeq = List<'a, 'py>;
    type SerializeMap = Dict<'a, 'py>;
    type SerializeTuple = Fields<'a, 'py>;
    type SerializeStruct = Fields<'a, 'py>;
    type SerializeTupleStruct = Impossible<Item<'py>, Error>;
    type SerializeTupleVariant = Impossible<Item<'py>, Error>;
    type SerializeStructVariant = Impossible<Item<'py>, Error>;

    widen! {
        serialize_i8(i8) => serialize_i64,
        serialize_i16(i16) => serialize_i64,
        serialize_i32(i32) => serialize_i64,
        serialize_u8(u8) => serialize_i64,
        serialize_u16(u16) => serialize_i64,
        serialize_u32(u32) => serialize_i64,
        serialize_f32(f32) => serialize_f64,
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Result<Item<'py>> {
        Ok(Item::Scalar(value.into()))
    }

    #[inline]
    fn serialize_i64(self, value: i64) -> Result<Item<'py>> {
        self.number(value)
    }

    fn serialize_u64(self, value: u64) -> Result<Item<'py>> {
        Ok(Item::Object(value.into_bound_py_any(self.py)?))
    }

    fn serialize_f64(self, value: f64) -> Result<Item<'py>> {
        Ok(Item::Object(value.into_bound_py_any(self.py)?))
    }

    fn serialize_char(self, value: char) -> Result<Item<'py>> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Result<Item<'py>> {
        Ok(Item::Object(self.shared.string(self.py, value)))
    }

    fn serialize_bytes(self, _: &[u8]) -> Result<Item<'py>> {
        unused("bytes")
    }

    #[inline]
    fn serialize_none(self) -> Result<Item<'py>> {
        Ok(Item::Scalar(Scalar::NONE))
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Item<'py>> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<Item<'py>> {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Item<'py>> {
        self.serialize_none()
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
    ) -> Result<Item<'py>> {
        self.serialize_str(name)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Item<'py>> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<Item<'py>> {
        self.collect_map([(name, value)])
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<List<'a, 'py>> {
        Ok(List { converter: self, items: Vec::with_capacity(length.unwrap_or_default()) })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Dict<'a, 'py>> {
        Ok(Dict { dict: PyDict::new(self.py), key: None, converter: self })
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Fields<'a, 'py>> {
        Ok(Fields { converter: self, record: Record::default(), rest: Vec::new() })
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, length: usize) -> Result<Fields<'a, 'py>> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_struct(
        self,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleStruct> {
        unused("a tuple struct")
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant> {
        unused("a variant with fields and no tag")
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant> {
        unused("a variant with fields and no tag")
    }
}

struct List<'a, 'py> {
    converter: Converter<'a, 'py>,
    items: Vec<Bound<'py, PyAny>>,
}

impl<'py> ser::SerializeSeq for List<'_, 'py> {
    type Ok = Item<'py>;
    type Error = Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.items.push(self.converter.object(value)?);
        Ok(())
    }

    fn end(self) -> Result<Item<'py>> {
        Ok(Item::Object(PyList::new(self.converter.py, self.items)?.into_any()))
    }
}

struct Dict<'a, 'py> {
    converter: Converter<'a, 'py>,
    dict: Bound<'py, PyDict>,
    key: Option<Bound<'py, PyAny>>,
}

impl<'py> ser::SerializeMap for Dict<'_, 'py> {
    type Ok = Item<'py>;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.key = Some(self.converter.object(key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        Ok(self.dict.set_item(self.key.take(), self.converter.object(value)?)?)
    }

    fn end(self) -> Result<Item<'py>> {
        Ok(Item::Object(self.dict.into_any()))
    }
}

/// A struct's, or a tuple's, which have no names. If they all fit in `record`, it is shared. Once
/// these methods are inlined, all that is left for such a struct is to pack its numbers and look them up.
struct Fields<'a, 'py> {
    converter: Converter<'a, 'py>,
    record: Record,
    /// From the first that did not fit on.
    rest: Vec<(&'static str, Bound<'py, PyAny>)>,
}

impl<'py> Fields<'_, 'py> {
    #[inline(always)]
    fn add(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        match self.converter.item(value)? {
            Item::Scalar(scalar) if self.rest.is_empty() && self.record.has_room() => {
                self.record.push(name, scalar);
            }
            item => self.rest.push((name, item.into_object(self.converter.py))),
        }
        Ok(())
    }

    #[inline(always)]
    fn finish(self) -> Result<Item<'py>> {
        match self.rest.is_empty() {
            true => {
                Ok(Item::Object(self.converter.shared.record(self.converter.py, &self.record)?))
            }
            false => self.finish_unshared(),
        }
    }

    fn finish_unshared(self) -> Result<Item<'py>> {
        let Self { converter: Converter { py, shared }, record, rest } = self;
        let is_tuple = rest[0].0.is_empty();
        let fields = record.fields(py).chain(rest);
        if is_tuple {
            let items = Vec::from_iter(fields.map(|(_, value)| value));
            return Ok(Item::Object(PyTuple::new(py, items)?.into_any()));
        }
        let dict = PyDict::new(py);
        for (name, value) in fields {
            dict.set_item(shared.string(py, name), value)?;
        }
        Ok(Item::Object(dict.into_any()))
    }
}

impl<'py> ser::SerializeTuple for Fields<'_, 'py> {
    type Ok = Item<'py>;
    type Error = Error;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add("", value)
    }

    #[inline(always)]
    fn end(self) -> Result<Item<'py>> {
        self.finish()
    }
}

impl<'py> ser::SerializeStruct for Fields<'_, 'py> {
    type Ok = Item<'py>;
    type Error = Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Result<()> {
        self.add(name, value)
    }

    #[inline(always)]
    fn end(self) -> Result<Item<'py>> {
        self.finish()
    }
}
