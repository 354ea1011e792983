//! A compiled script whose top level has run, with its constants and its functions.

use crate::compile::{asks_place_or_time, borrowed_places, compile, has_call, is_plain};
use crate::errors::{error_at_position, runtime_error, stopped, too_much, words};
use crate::many;
use crate::output::ScriptOutput;
use crate::parameters::Parameters;
use crate::sandbox::{self, RhaiResult};
use crate::size::{Size, is_scalar};
use crate::stack::{Stack, with_large_stack};
use crate::watch::{self, Known, Run, Stop};
use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Module, Scope};
use rulelab_core::{Error, ErrorKind, Limits, Result, Source};
use rulelab_plugin::Spec;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub struct Script {
    pub engine: Engine,
    ast: AST,
    is_plain: bool,
    /// What the top level defined.
    scope: Scope<'static>,
    source: Arc<Source>,
    limits: Limits,
    output: ScriptOutput,
    /// With the value of every parameter.
    pub name: String,
}

impl Script {
    /// Compiles the script `name` and runs its top level. `spec` gives its parameters.
    pub fn load(
        name: &str,
        spec: &Spec<'_>,
        source: &Arc<Source>,
        limits: &Limits,
        output: &ScriptOutput,
    ) -> Result<Self> {
        with_large_stack(|stack| {
            let mut engine = sandbox::engine(limits);
            let parameters = Parameters::register(&mut engine, spec);
            let ast = compile(&mut engine, source, stack)?;
            let mut script = Self {
                is_plain: is_plain(&ast),
                ast,
                engine,
                scope: Scope::new(),
                source: source.clone(),
                limits: *limits,
                output: output.clone(),
                name: String::new(),
            };
            script.run_top_level(stack)?;

            parameters.refuse_others(spec)?;
            Parameters::close(&mut script.engine);
            script.name = parameters.canonical_name(name);
            Ok(script)
        })
    }

    fn run_top_level(&mut self, stack: Stack) -> Result<()> {
        let mut known = Known { borrowed_places: borrowed_places(&self.ast), ..Known::default() };
        watch::register(&mut self.engine, known.clone());
        let mut scope = Scope::new();
        let (outcome, run) =
            self.run(stack, || self.engine.run_ast_with_scope(&mut scope, &self.ast));
        self.conclude(outcome, &run)?;

        // Rhai's functions do not see the top level, and rule writers expect them to see constants.
        let mut constants = Module::new();
        for (name, is_constant, value) in scope.iter() {
            let size = Size::of_all(&value).and_then(|_| Size::of_copy(&value));
            let size = size.map_err(|excess| {
                let message = too_much(&format!("`{name}`"), excess);
                error_at_position(&self.source, message, run.position).with_kind(ErrorKind::Limit)
            })?;
            if is_constant {
                if !is_scalar(&value) {
                    known.constants.insert(name.to_owned(), size.weight);
                }
                constants.set_var(name, value);
            }
        }
        self.engine.register_global_module(constants.into());
        watch::register(&mut self.engine, known);
        self.scope = scope;
        Ok(())
    }

    /// Lets the functions take [`Many`](many::Many) numbers at once if they can, and says so.
    pub fn allow_many(&mut self) -> bool {
        let suits = many::suits(&self.ast, &self.scope);
        if suits {
            many::register(&mut self.engine);
        }
        suits
    }

    pub fn has_function(&self, name: &str, parameters: usize) -> bool {
        self.functions(parameters).any(|function| function == name)
    }

    /// The names of the functions that take so many parameters.
    pub fn functions(&self, parameters: usize) -> impl Iterator<Item = &str> {
        let all = self.ast.iter_functions();
        all.filter(move |function| function.params.len() == parameters)
            .map(|function| function.name)
    }

    /// Whether the script calls the built-in method `name` that takes one argument.
    pub fn calls_method(&self, name: &str) -> bool {
        let calls_with = |arguments: usize| {
            !self.has_function(name, arguments) && has_call(&self.ast, name, arguments)
        };
        // `a.f(b)` may also be written `f(a, b)`.
        calls_with(1) || calls_with(2)
    }

    /// Whether the script has a use of its own for the constant `period`, and no other.
    pub fn keeps_period_to_itself(&self) -> bool {
        !self.is_unused("period") && !asks_place_or_time(&self.ast)
    }

    /// The constant `key`, whatever its type.
    pub fn value(&self, key: &str) -> Option<Dynamic> {
        self.scope.get(key).map(Dynamic::flatten_clone)
    }

    /// The constant `key`, if any, as `convert` reads it. `expected` describes a good value.
    pub fn constant<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(Dynamic) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.scope.get(key) else {
            self.refuse_misspelling_of(key)?;
            return Ok(None);
        };
        match convert(value.flatten_clone()) {
            Some(value) => Ok(Some(value)),
            None => Err(self.error_at(key, format!("`{key}` must be {expected}"))),
        }
    }

    /// Refuses a constant that nothing uses and whose name is nearly `key`.
    fn refuse_misspelling_of(&self, key: &str) -> Result<()> {
        /// One slip in four letters.
        const LEAST_SIMILARITY: f64 = 0.75;
        for (name, ..) in self.scope.iter() {
            let similarity = strsim::normalized_damerau_levenshtein(&name.to_lowercase(), key);
            if similarity >= LEAST_SIMILARITY && self.is_unused(name) {
                let error = self.error_at(name, format!("nothing uses the constant `{name}`"));
                return Err(error.with_label(format!("did you mean `{key}`?")));
            }
        }
        Ok(())
    }

    /// Whether `name` appears only where it is defined.
    pub fn is_unused(&self, name: &str) -> bool {
        words(&self.source.text).filter(|&word| word == name).count() == 1
    }

    /// An error at the definition of `key`, or in the file as a whole.
    pub fn error_at(&self, key: &str, message: impl Into<String>) -> Error {
        let text = &self.source.text;
        let start = text.find(&format!("const {key}")).or_else(|| text.find(&format!("fn {key}")));
        let Some(start) = start else { return Error::new(message).in_file(&self.source.name) };
        let line = text[start..].lines().next().unwrap_or_default();
        self.source.error(line, message)
    }

    /// Calls a function, perhaps more than once. `arguments` is called before each time.
    pub fn call<A: FuncArgs>(
        &self,
        function: &str,
        arguments: impl Fn() -> A + Sync,
    ) -> Result<Dynamic> {
        let call = || {
            // The top level has run already.
            let options = CallFnOptions::new().eval_ast(false);
            let scope = &mut Scope::new();
            self.engine.call_fn_with_options(options, scope, &self.ast, function, arguments())
        };
        // A failure is run again below, to find its place.
        if self.is_plain
            && let Ok(Ok(answer)) = catch_unwind(AssertUnwindSafe(call))
        {
            return Ok(answer);
        }
        let (outcome, run) = self.run(Stack::Callers, call);
        if !matches!(run.stop, Some(Stop::NeedsStack)) {
            return self.conclude(outcome, &run);
        }

        // Starting a thread takes far longer than most calls. Scripts are pure, so the few calls
        // that need one can start again.
        with_large_stack(|stack| {
            let (outcome, run) = self.run(stack, call);
            let answer = self.conclude(outcome, &run)?;
            match Size::of_all(&answer) {
                Ok(_) => Ok(answer),
                Err(excess) => Err(stopped(&self.source, excess.into(), run.position)),
            }
        })
    }

    fn run<T>(&self, stack: Stack, work: impl FnOnce() -> RhaiResult<T>) -> (RhaiResult<T>, Run) {
        watch::watch(stack, &self.limits, || {
            // Some of Rhai's functions panic on odd arguments.
            let outcome = catch_unwind(AssertUnwindSafe(work));
            outcome.unwrap_or_else(|_| Err("the interpreter failed here".into()))
        })
    }

    /// Hands on what a run printed, and puts its failure in our terms.
    fn conclude<T>(&self, outcome: RhaiResult<T>, run: &Run) -> Result<T> {
        for (position, text) in &run.printed {
            let line = position.line().unwrap_or(1);
            let column = position.position().unwrap_or(1);
            self.output.print(&format!("{}:{line}:{column}", self.source.name), text);
        }
        match run.stop {
            Some(stop) => Err(stopped(&self.source, stop, run.position)),
            None => outcome.map_err(|error| runtime_error(&self.source, *error, run.position)),
        }
    }
}

impl Drop for Script {
    /// A closure of the top level can lengthen a chain in each call, past what this stack can free.
    fn drop(&mut self) {
        if self.scope.iter_raw().any(|(_, _, value)| !is_scalar(value)) {
            with_large_stack(|_| {
                self.scope.clear();
                self.engine = Engine::new_raw();
            });
        }
    }
}
