//! The macros that declare tunables.

/// Declares a struct whose fields each have a help text, a default and a [`Kind`](crate::Kind).
/// A field's unit is the end of its name. A field with only a type is another tunable struct.
///
/// ```
/// use hairpin_tuning::{Kind, Tunable, tunable};
///
/// tunable! {
///     /// A rocket on the roof.
///     pub struct Booster {
///         /// How long it burns.
///         burn_s: f32 = 2.0 => Kind::number(0.1, 10.0),
///     }
/// }
/// assert_eq!(Booster { burn_s: 99.0 }.clamped().burn_s, 10.0);
/// ```
///
/// A field whose type is a tunable struct may have a default of its own. A file that writes only some of that group's
/// fields gets the rest from there.
///
/// A struct that is declared `by` a function is a tagged union. Its first field is the tag, which is a
/// [`choice!`](crate::choice), and an object without the tag is the first case. The function gives the other fields that
/// each case has, such as `"chassis"` or `"looks.colour"`. The rest keep their defaults, and are neither stored nor shown.
#[macro_export]
macro_rules! tunable {
    ($($declaration:tt)*) => { $crate::declare_tunable! { "::hairpin_tuning::macro_serde", $($declaration)* } };
}

/// Serde's derives take the path of serde as text, which must start at a crate that the caller depends on. So a crate
/// that offers [`tunable!`] under its own name passes its own path.
#[doc(hidden)]
#[macro_export]
macro_rules! declare_tunable {
    (
        $serde:literal,
        $(#[doc = $doc:literal])+
        $vis:vis struct $name:ident {
            $( $(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr => $kind:expr)?, )*
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, $crate::macro_serde::Serialize, $crate::macro_serde::Deserialize)]
        #[serde(default, crate = $serde)]
        $vis struct $name {
            $( $(#[doc = $help])+ pub $field: $type, )*
        }

        $crate::declare_tunable!(@default $name { $($field: $type $(= $default)?,)* });

        impl $crate::Tunable for $name {
            fn kind() -> $crate::Kind {
                static FIELDS: ::std::sync::LazyLock<Vec<$crate::Field>> = ::std::sync::LazyLock::new(|| {
                    $crate::declare_tunable!(@fields $name { $( $($help)+ $field: $type $(=> $kind)?, )* })
                });
                $crate::Kind::Struct(&FIELDS)
            }
        }
    };
    (
        $serde:literal,
        $(#[doc = $doc:literal])+
        $vis:vis struct $name:ident by $fields_of:ident {
            $( $(#[doc = $help:literal])+ $field:ident: $type:ty $(= $default:expr => $kind:expr)?, )*
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, $crate::macro_serde::Deserialize)]
        #[serde(default, crate = $serde)]
        $vis struct $name {
            $( $(#[doc = $help])+ pub $field: $type, )*
        }

        $crate::declare_tunable!(@default $name { $($field: $type $(= $default)?,)* });

        impl $crate::Tunable for $name {
            fn kind() -> $crate::Kind {
                static CASES: ::std::sync::LazyLock<Vec<$crate::Variant>> = ::std::sync::LazyLock::new(|| {
                    let all = $crate::declare_tunable!(@fields $name { $( $($help)+ $field: $type $(=> $kind)?, )* });
                    $crate::Variant::sharing(&all, $fields_of)
                });
                $crate::Kind::Union(&CASES)
            }
        }

        impl $crate::macro_serde::Serialize for $name {
            fn serialize<S: $crate::macro_serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let all = [$( (stringify!($field), $crate::macro_to_value(&self.$field)), )*];
                let kind = <Self as $crate::Tunable>::kind();
                $crate::macro_serde::Serialize::serialize(&kind.declared(&all.into_iter().collect()), serializer)
            }
        }
    };
    (@default $name:ident { $( $field:ident: $type:ty $(= $default:expr)?, )* }) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $crate::declare_tunable!(@first $($default,)? <$type>::default()), )* }
            }
        }
    };
    (@fields $name:ident { $( $($help:literal)+ $field:ident: $type:ty $(=> $kind:expr)?, )* }) => {{
        let defaults = $name::default();
        vec![$(
            $crate::Field::new(
                stringify!($field),
                concat!($($help),+).trim(),
                $crate::declare_tunable!(@first $($kind,)? <$type as $crate::Tunable>::kind()),
                $crate::macro_to_value(&defaults.$field),
            ),
        )*]
    }};
    (@first $first:expr $(, $rest:expr)*) => { $first };
}

/// Declares an enum that is stored as one of a few words.
#[macro_export]
macro_rules! choice {
    ($($declaration:tt)*) => { $crate::declare_choice! { "::hairpin_tuning::macro_serde", $($declaration)* } };
}

/// As [`declare_tunable!`], for [`choice!`].
#[doc(hidden)]
#[macro_export]
macro_rules! declare_choice {
    (
        $serde:literal,
        $(#[$attribute:meta])+
        $vis:vis enum $name:ident { $( $variant:ident = $word:literal ),+ $(,)? }
    ) => {
        $(#[$attribute])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive($crate::macro_serde::Serialize, $crate::macro_serde::Deserialize)]
        #[serde(crate = $serde)]
        $vis enum $name {
            $( #[doc = concat!("Stored as `\"", $word, "\"`.")] #[serde(rename = $word)] $variant, )+
        }

        #[allow(dead_code, reason = "not every choice needs every helper")]
        impl $name {
            /// Every value, in the declared order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// The word for each of [`Self::ALL`].
            pub const WORDS: &'static [&'static str] = &[$($word),+];

            /// The word that stands for this value.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            /// Describes a field of this type.
            pub fn kind() -> $crate::Kind {
                $crate::Kind::Choice(Self::WORDS)
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::UnknownWord;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| $crate::same_name(value.word(), word));
                found.copied().ok_or($crate::UnknownWord(Self::WORDS))
            }
        }
    };
}
