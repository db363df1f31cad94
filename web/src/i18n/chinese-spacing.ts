/** Chinese text keeps a space beside a number or a Latin letter, and none between its own characters and marks. */
export const spaced = (text: string): string =>
  text
    .replace(/(\p{Script=Han})(\w)/gu, "$1 $2")
    .replace(/(\w)(\p{Script=Han})/gu, "$1 $2")
    .replace(/(?<=[\p{Script=Han}，。：、（]) (?=[\p{Script=Han}，。：、（])/gu, "");
