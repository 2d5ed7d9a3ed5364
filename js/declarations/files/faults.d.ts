export const CHANGED: "the file has changed since it was opened; open it again";
export function fileFault({ name }: {
    name: string;
}, text: string, Class?: import("../core/errors.js").ErrorClass, options?: ErrorOptions): Error;
export function cutShort(source: {
    name: string;
}, what: string, end: number): Error;
