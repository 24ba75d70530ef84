"""What one statement does with the notebook's global names."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# Code that uses one of these can change anything, without naming it.
UNBOUNDED = {
    "exec", "eval", "globals", "locals", "vars", "__main__", "builtins", "__builtins__",
    "setrecursionlimit", "getcontext", "setcontext", "seed",
}  # fmt: skip
# State that lives behind no name. Code with one of the words counts as reading and changing it.
UNNAMED_STATE = {
    "<files>": {
        "open", "Path", "save", "savez", "savetxt", "load", "loadtxt", "to_csv", "read_csv",
    },
    "<random numbers>": {"random"},
}  # fmt: skip
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Names(NamedTuple):
    """`reads` and `changes` include those in the bodies of functions that it defines.

    inert: it is an import, a plain function or a constant. Running it changes nothing else, and
        what it binds holds no state.
    changes: names whose items or attributes are set, or that a function declares global.
    methods_of: names on which a method is called.
    imports: modules that are imported inside it, and so not yet when it is run.
    sets_attributes: it does so, perhaps on a function or module that it reaches by another name.
    """

    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    methods_of: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    inert: bool = False
    unbounded: bool = False
    sets_attributes: bool = False
    defines: bool = False  # a def, a class or a named lambda
    always_binds: bool = False
    blank: bool = False  # a function with nothing written in it


@lru_cache(maxsize=8192)
def names_in(text: str) -> Names:
    try:
        with warnings.catch_warnings(action="ignore"):
            [node] = ast.parse(text).body
            table = symtable.symtable(text, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError):
        return Names()
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in table.get_symbols() if s.is_referenced()}
    inner = list(_inner_globals(table))
    reads.update(symbol.get_name() for symbol in inner)
    changes = {s.get_name() for s in inner if s.is_assigned() or s.is_imported()}
    imports: set[str] = set()
    methods_of, words, strings, sets_attributes = set(), set(), [], False
    for part in ast.walk(node):
        match part:
            case ast.Attribute(ctx=ast.Load()):
                words.add(part.attr)
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                changes.add(_root(part))
            case ast.Attribute(target) | ast.Call(ast.Name("setattr" | "delattr"), [target, *_]):
                changes.add(_root(target))
                sets_attributes |= _root(target) != "self"
            case ast.Call(ast.Attribute(target, method)):
                methods_of.add(_root(target))
                if method in ("update", "setdefault", "__setattr__"):
                    changes.add(_root(target))  # a module or function too, through its __dict__
            case ast.AugAssign(ast.Name(name)) if name in binds:
                reads.add(name)
            case ast.Constant(str(string)):
                strings.append(string)
            case ast.Import(aliases) if part is not node:
                imports.update(alias.name for alias in aliases)
            case ast.ImportFrom(str(module)) if part is not node:
                imports.add(module)
    star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    unbounded = star or bool(UNBOUNDED & (reads | words))
    if unbounded:
        reads.update(re.findall(r"\w+", " ".join(strings)))
    state = {name for name, signs in UNNAMED_STATE.items() if signs & (reads | words)}
    value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
    return Names(
        frozenset(binds),
        frozenset(reads | state),
        frozenset(changes & reads | state),
        frozenset(methods_of),
        frozenset(imports),
        inert=not star and _is_inert(node),
        unbounded=unbounded,
        sets_attributes=sets_attributes,
        defines=isinstance(node, (*FUNCTIONS, ast.ClassDef)) or isinstance(value, ast.Lambda),
        always_binds=isinstance(node, (*FUNCTIONS, ast.Assign, ast.Import, ast.ImportFrom)),
        blank=isinstance(node, FUNCTIONS) and all(map(_is_filler, node.body)),
    )


def _inner_globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from (symbol for symbol in child.get_symbols() if symbol.is_global())
        yield from _inner_globals(child)


def _root(node: ast.AST) -> str:
    """The name that `a.b[0].c()` starts from."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_inert(node: ast.stmt) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom():
            return True
        case ast.FunctionDef(args=arguments, decorator_list=[]):
            return all(map(_is_constant, arguments.defaults + arguments.kw_defaults))
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, value):
            return _is_constant(value)
    return False


def _is_constant(node: ast.expr | None) -> bool:
    return node is None or isinstance(getattr(node, "operand", node), ast.Constant)


def _is_filler(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.expr() as error):
            return _root(error) == "NotImplementedError"
    return False
