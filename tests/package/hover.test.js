// What an editor shows for the package: the text on each function and option, and the examples.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as core from "ndgather";
import ts from "typescript";
import { asModule } from "../support/samples.js";

const root = new URL("../..", import.meta.url);
const { exports } = JSON.parse(readFileSync(new URL("package.json", root)));
const fileOf = (entry) => fileURLToPath(new URL(exports[entry].types, root));
const program = ts.createProgram(Object.keys(exports).map(fileOf), {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  types: [],
});
const checker = program.getTypeChecker();

const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const isValue = (symbol) => Boolean(resolved(symbol).flags & ts.SymbolFlags.Value);
const typeOf = (symbol) => checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
const exportsOf = (entry) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(fileOf(entry))));
const isOurs = (symbol) =>
  symbol.declarations?.some((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()));

/** A symbol, and the members, options and methods of results that it leads to, as `[path, symbol]`. */
function* reachedFrom(given, path, seen = new Set()) {
  const symbol = resolved(given);
  if (!isOurs(symbol) || seen.has(symbol)) return;
  seen.add(symbol);
  // A group such as `relax` is declared as a namespace, on which tsc writes no comment.
  if (!(symbol.flags & ts.SymbolFlags.Namespace)) yield [path, symbol];
  const signatures = typeOf(symbol).getCallSignatures();
  const isClass = symbol.flags & ts.SymbolFlags.Class;
  const owner = isClass ? checker.getDeclaredTypeOfSymbol(symbol) : typeOf(symbol);
  const members = [...owner.getProperties()];
  for (const signature of signatures) {
    const result = checker.getAwaitedType(signature.getReturnType());
    const isMethod = (member) => typeOf(member).getCallSignatures().length > 0;
    members.push(...(result?.getProperties().filter(isMethod) ?? []));
    for (const { name, valueDeclaration } of signature.parameters) {
      if (!["options", "attributes", "dimension_numbers"].includes(name)) continue;
      const options = checker.getNonNullableType(checker.getTypeAtLocation(valueDeclaration));
      for (const option of options.getProperties()) yield [`${path}({ ${option.name} })`, option];
    }
  }
  for (const member of members) yield* reachedFrom(member, `${path}.${member.name}`, seen);
}

for (const entry of Object.keys(exports)) {
  test(`every function and option of ${entry} has hover text`, () => {
    const values = exportsOf(entry).filter(isValue);
    const reached = values.flatMap((symbol) => [...reachedFrom(symbol, symbol.name)]);
    assert.ok(
      reached.some(([path]) => path.endsWith("})")),
      "no option was found",
    );
    const bare = reached.filter(
      ([, symbol]) => symbol.getDocumentationComment(checker).length === 0,
    );
    assert.deepEqual(
      bare.map(([path]) => path),
      [],
    );
  });
}

test("the main entry exports exactly its pinned type names", () => {
  const types = exportsOf(".").filter((symbol) => !isValue(symbol));
  const pinned = `BagOptions Dtype Explanation GatherOptions Item Mode StoredFormat TableDtype
    TableLike TensorLike WriteOptions`;
  assert.deepEqual(types.map(({ name }) => name).sort(), pinned.split(/\s+/));
});

for (const name of Object.keys(core).filter((name) => !name.endsWith("Error"))) {
  test(`the example of ${name} does what it says`, async () => {
    const symbol = resolved(exportsOf(".").find((each) => each.name === name));
    const tag = symbol.getJsDocTags(checker).find((each) => each.name === "example");
    const example = ts.displayPartsToString(tag?.text);
    assert.ok(example.includes(`${name}(`) && example.includes("// =>"), "it has no example");
    await import(asModule(`import { ${Object.keys(core)} } from "ndgather";\n${example}`));
  });
}
