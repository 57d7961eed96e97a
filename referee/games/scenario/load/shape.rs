//! The terms in which the format is written down, once, for the reader and for the JSON Schema.

use std::collections::BTreeMap;

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Noun {
    Attribute,
    /// Of the attribute that the `key` beside it names.
    AttributeValue,
    Challenge,
    Character,
    Flag,
    Item,
    Location,
    Power,
    Role,
    Skill,
    Stat,
}

pub enum Shape {
    Text,
    /// An identifier, with what it must name unless it is a declaration.
    Name(Option<Noun>),
    Number(i32, i32),
    Bool,
    /// One of the first words. The others ask for rules that Gyoji lacks.
    Word(&'static [&'static str], &'static [(&'static str, &'static str)]),
    List(Box<Shape>),
    Map(Option<Noun>, Box<Shape>),
    Record(Vec<Field>),
    /// A record whose fields depend on the value of one key.
    Tagged(&'static str, Vec<Variant>),
    /// A record, or else just the value of its first field.
    Short(Vec<Field>),
    /// One of the format's definitions.
    Like(&'static str),
    /// Changes nothing in a game, and is skipped with a warning.
    Skipped,
    /// Asks for this rule, which Gyoji lacks, unless it is empty or false.
    Lacking(&'static str),
}

pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    pub is_required: bool,
    pub about: &'static str,
}

pub struct Variant {
    pub name: &'static str,
    pub about: &'static str,
    /// `None` if it is a rule that Gyoji lacks, which `about` then names.
    pub fields: Option<Vec<Field>>,
}

pub type Definitions = BTreeMap<&'static str, Shape>;

pub const ID: Shape = Shape::Name(None);
pub const INTEGER: Shape = Shape::Number(i32::MIN, i32::MAX);

pub fn name(noun: Noun) -> Shape {
    Shape::Name(Some(noun))
}

pub fn list(of: Shape) -> Shape {
    Shape::List(of.into())
}

pub fn map(of: Shape) -> Shape {
    Shape::Map(None, of.into())
}

pub fn must(key: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { key, shape, is_required: true, about }
}

pub fn may(key: &'static str, shape: Shape, about: &'static str) -> Field {
    Field { key, shape, is_required: false, about }
}

pub fn skipped(key: &'static str, about: &'static str) -> Field {
    may(key, Shape::Skipped, about)
}

pub fn lacking(key: &'static str, rule: &'static str) -> Field {
    may(key, Shape::Lacking(rule), rule)
}

pub fn variant(name: &'static str, about: &'static str, fields: Vec<Field>) -> Variant {
    Variant { name, about, fields: Some(fields) }
}
