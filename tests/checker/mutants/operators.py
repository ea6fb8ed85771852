"""Small changes to the checker's syntax trees, and putting one into effect in memory.

Left alone are strings, the reasons for a rejection, annotations, decorators, and the `strict` of
a `zip`, which only guards against the checker's own mistakes.
"""

import ast
import copy
import inspect
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from types import ModuleType

ARITHMETIC = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Div: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
}
COMPARISONS = {
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
NAMES = {"all": "any", "any": "all", "min": "max", "max": "min"}


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else None


def replacements(node, parent):
    match node:
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                one_sided = isinstance(op, ast.Eq) and called(parent) == "require"
                for other in COMPARISONS[type(op)] + [ast.LtE, ast.GtE] * one_sided:
                    yield changed(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield changed(node, op=ARITHMETIC[type(op)]())
        case ast.BoolOp(op=op, values=values):
            yield changed(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield changed(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
            if value or not isinstance(parent, ast.Subscript):
                yield ast.Constant(value - 1)
        case ast.Name(id=name) if name in NAMES:
            yield changed(node, id=NAMES[name])
        case ast.Raise() | ast.Expr(value=ast.Call()) | ast.Break() | ast.Continue():
            yield ast.Pass()


def paths(path):
    """Each node that may change, at or below the end of the path, after its ancestors."""
    yield path
    node = path[-1]
    if isinstance(node, ast.Raise):
        children = []
    elif called(node) == "require":
        children = node.args[:1]
    elif called(node) == "zip":
        children = node.args
    else:
        alone = [getattr(node, name, None) for name in ("annotation", "returns")]
        alone += getattr(node, "decorator_list", [])
        children = [child for child in ast.iter_child_nodes(node) if child not in alone]
    for child in children:
        yield from paths([*path, child])


def rebuilt(path, new):
    """A copy of the path's first node, with `new` in place of its last."""
    for parent, old in reversed(list(pairwise(path))):
        for name, value in ast.iter_fields(parent):
            if value is old:
                new = changed(parent, **{name: new})
            elif isinstance(value, list) and old in value:
                new = changed(parent, **{name: [new if item is old else item for item in value]})
    return new


@dataclass
class Mutant:
    module: ModuleType
    path: list  # from a statement of the module down to the node that is replaced
    new: ast.AST
    name: str
    lines: set  # a test can notice only if it runs one of these; empty if they run at import

    def install(self):
        tree = ast.fix_missing_locations(ast.Module([rebuilt(self.path, self.new)], []))
        made, names = {}, vars(self.module)
        exec(compile(tree, self.module.__file__, "exec"), names, made)
        for name, new in made.items():
            old = names[name]
            if isinstance(self.path[0], ast.FunctionDef | ast.ClassDef):
                graft(old, new)
                continue
            for title, module in list(sys.modules.items()):
                if title.startswith("proofs_checks") and vars(module).get(name) is old:
                    setattr(module, name, new)


def graft(old, new):
    """Change a function or class in place, so that every holder of it sees the change."""
    if isinstance(old, type):
        for name, member in vars(new).items():
            if isinstance(member, int | tuple) and not name.startswith("_"):
                setattr(old, name, member)
            else:
                graft(vars(old).get(name), member)
    elif isinstance(old, cached_property):
        graft(old.func, new.func)
    elif isinstance(old, property):
        graft(old.fget, new.fget)
    elif inspect.isfunction(old := inspect.unwrap(old)):
        new = inspect.unwrap(new)
        # A method that has lost its call of super() keeps the cell for it.
        old.__code__ = new.__code__.replace(co_freevars=old.__code__.co_freevars)
        old.__defaults__ = new.__defaults__
        old.__kwdefaults__ = new.__kwdefaults__


def describe(path, new):
    """The change as source text, with enough around a lone name or number to recognise it."""
    start = len(path) - 1
    while len(ast.unparse(path[start])) < 12 and not isinstance(path[start], ast.stmt):
        start -= 1
    before, after = path[start], rebuilt(path[start:], new)
    return " -> ".join(ast.unparse(node).partition("\n")[0] for node in (before, after))


def mutants(module):
    seen = Counter()
    for top in ast.parse(inspect.getsource(module)).body:
        if isinstance(top, ast.If):  # the guard of a program, which has run by now
            continue
        for path in paths([top]):
            for new in replacements(path[-1], path[-2] if path[1:] else None):
                scopes = [n.name for n in path if isinstance(n, ast.FunctionDef | ast.ClassDef)]
                place = ".".join([module.__name__.rpartition(".")[2], *scopes])
                name = f"{place}: {describe(path, new)}"
                seen[name] += 1
                name += f" (no. {seen[name]})" if seen[name] > 1 else ""
                statement = [node for node in path if isinstance(node, ast.stmt)][-1]
                lines = {statement.lineno, *range(path[-1].lineno, path[-1].end_lineno + 1)}
                runs_later = any(isinstance(n, ast.FunctionDef) for n in path)
                runs_later &= not isinstance(statement, ast.FunctionDef)
                yield Mutant(module, path, new, name, lines if runs_later else set())
