//! Reads what a source file really refers to, for the architecture tests.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// What one file uses.
#[derive(Default)]
pub struct Imports {
    pub file: PathBuf,
    /// Its module, from the crate's root.
    pub module: Vec<String>,
    /// Every path in an import, a type, an expression or a macro. Those within the crate start with `crate`.
    pub paths: Vec<Vec<String>>,
    /// The types that it takes by `&mut`.
    pub borrowed_mutably: Vec<String>,
    pub methods_called: Vec<String>,
}

impl Imports {
    /// `file` is relative to the crate's `src`.
    pub fn parse(file: &Path, source: &str) -> Self {
        let names = file.with_extension("").iter().map(|name| name.to_string_lossy().into_owned()).collect::<Vec<_>>();
        let module = names.into_iter().filter(|name| !["mod", "lib", "main"].contains(&name.as_str())).collect();
        let mut imports = Self { file: file.into(), module, ..Self::default() };
        imports.visit_file(&syn::parse_file(source).unwrap());
        imports
    }

    /// Every file under a crate's `src`.
    pub fn of_crate(source_folder: &Path) -> Vec<Self> {
        let mut found = Vec::new();
        let mut pending = vec![source_folder.to_owned()];
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                found.push(Self::parse(path.strip_prefix(source_folder).unwrap(), &fs::read_to_string(&path).unwrap()));
            }
        }
        found
    }

    fn add(&mut self, path: Vec<String>) {
        if path.is_empty() {
            return;
        }
        let relative = path.iter().take_while(|name| ["self", "super"].contains(&name.as_str())).count();
        if relative == 0 {
            return self.paths.push(path);
        }
        let ups = path[..relative].iter().filter(|name| *name == "super").count();
        let from = &self.module[..self.module.len().saturating_sub(ups)];
        self.paths.push([&["crate".to_owned()], from, &path[relative..]].concat());
    }

    fn add_use(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let then = |name: &dyn ToString| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use(&then(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add(then(&name.ident)),
            syn::UseTree::Rename(rename) => self.add(then(&rename.ident)),
            syn::UseTree::Glob(_) => self.add(then(&"*")),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
        }
    }

    /// A macro's arguments cannot be parsed, so this takes each run of names that `::` joins.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if colons != 2 && !path.is_empty() {
                self.add(std::mem::take(&mut path));
            }
            colons = 0;
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => {}
            }
        }
        self.add(path);
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
    }

    /// `pub(crate)` and `pub(super)` use nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if !path.is_ident("self") {
            self.add(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }

    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        if let (Some(_), syn::Type::Path(target)) = (reference.mutability, &*reference.elem) {
            self.borrowed_mutably.extend(target.path.segments.last().map(|segment| segment.ident.to_string()));
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.methods_called.push(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }
}
