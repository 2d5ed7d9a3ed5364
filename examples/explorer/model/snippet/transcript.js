// Finds the code in what is copied from a console, a notebook or a post.

const PROMPT = /^\s*(>>>|In ?\[[\d ]*\]:)/;
const CONTINUATION = /^\s*\.\.\.:?(?=\s|$)/;
const FENCE = /^\s*```/;
const OUTPUT =
  /^\s*(Out ?\[|(tensor|array|Array|torch\.Size|np\.\w+\d+)\(|torch\.return_types|<tf\.|[[(]|-?\d|True|False|Traceback|\w*(Error|Warning):)/;

const blank = (/** @type {string} */ text) => " ".repeat(text.length);

/** How many more brackets a line opens than it closes. @param {string} line */
function opened(line) {
  const code = line.replace(/"[^"]*"|'[^']*'|#.*/g, "");
  return code.split(/[([{]/).length - code.split(/[)\]}]/).length;
}

/** Turns fences, prompts and printed results into spaces, so that spans still hold. @param {string} text */
export function codeIn(text) {
  let [hasPrompts, isOutput, depth] = [false, false, 0];
  const lines = text.split("\n").map((line) => {
    if (FENCE.test(line)) return blank(line);
    if (PROMPT.test(line)) [hasPrompts, isOutput] = [true, false];
    else isOutput ||= hasPrompts && depth <= 0 && OUTPUT.test(line);
    if (isOutput) return blank(line);
    const code = hasPrompts ? line.replace(PROMPT, blank).replace(CONTINUATION, blank) : line;
    depth += opened(code);
    return code;
  });
  return lines.join("\n");
}
