// Tables and tensors as Vue's state, which wraps what it can in proxies.
import assert from "node:assert/strict";
import { test } from "node:test";
import { computed, reactive, readonly, ref, watch } from "vue";
import { openTable } from "../../js/files/index.js";
import { embedding, memoryUsage, put, take, upload } from "../../js/index.js";
import { FILE, rowsOf } from "../files/served.js";

const HOLDERS = {
  ref: (value) => ref(value).value,
  reactive: (value) => reactive({ list: [value] }).list[0],
  readonly: (value) => readonly({ value }).value,
  "a deep watcher": (value) => {
    const state = ref(value);
    watch(state, () => {}, { deep: true })();
    return state.value;
  },
};

for (const [name, held] of Object.entries(HOLDERS)) {
  test(`a file's table works in ${name}`, async () => {
    const table = held(await openTable(FILE));
    assert.deepEqual((await table.embedding([7])).toArray(), rowsOf([7]));
    const resident = held(await table.load());
    assert.deepEqual(embedding(resident, [7]).toArray(), rowsOf([7]));
    resident.dispose();
    table.close();
    await assert.rejects(table.embedding([7]), /has been closed/);
  });

  test(`a resident tensor and a result work in ${name}`, () => {
    const { residentBytes } = memoryUsage();
    const x = held(upload(Float32Array.of(10, 20, 0)));
    put(x, [2], [30]);
    const result = held(take(x, held([-1, 3]), { mode: "wrap" }));
    assert.deepEqual(take(result, [1, 0]).toArray(), [10, 30]);
    x.dispose();
    assert.equal(memoryUsage().residentBytes, residentBytes);
    assert.throws(() => take(x, [0]), /disposed/);
  });
}

test("a computed value follows its tensor and its indices", () => {
  const [x, indices] = [ref(upload(Float32Array.of(10, 20))), ref([0])];
  const taken = computed(() => take(x.value, indices.value).toArray());
  assert.deepEqual(taken.value, [10]);
  indices.value.push(1);
  assert.deepEqual(taken.value, [10, 20]);
  x.value = upload(Float32Array.of(30, 40));
  assert.deepEqual(taken.value, [30, 40]);
});
