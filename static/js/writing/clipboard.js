// What a paste or a drop holds.

const ON_DISK = /(<img\b[^>]*?\bsrc=")file:[^"]*/gi;

/** A file, unless it is only the picture of the text that a word processor copies along with it. */
export function fileIn(data) {
  const [file] = data.files;
  const [html, plain] = [data.getData("text/html"), data.getData("text/plain").trim()];
  const isAlone = !plain || (html ? /^(\s*<[^>]*>)*\s*$/.test(html) : plain.endsWith(file?.name));
  return isAlone ? file : undefined;
}

/** Word's HTML only names pictures on the writer's disk, but its RTF has their bytes, in order. */
function picturesIn(rtf) {
  return rtf
    .split(/(?<!\\nonshppict\s*)\{\\pict\b/)
    .slice(1)
    .map((picture) => picture.split("\\nonshppict")[0].match(/\\(?:png|jpeg)blip[^]*?[\s}]((?:89504e47|ffd8ff)[\da-f\s]+)\}/i)?.[1])
    .map((hex) => hex && `data:image/*;base64,${btoa(hex.replace(/\s/g, "").replace(/../g, (byte) => String.fromCharCode(parseInt(byte, 16))))}`);
}

export function htmlIn(data) {
  const html = data.getData("text/html").replaceAll(`src="${location.origin}/`, 'src="/');
  const wanted = html.match(ON_DISK)?.length;
  const pictures = wanted ? picturesIn(data.getData("text/rtf")) : [];
  if (pictures.length !== wanted) return html;
  return html.replace(ON_DISK, (whole, lead) => {
    const picture = pictures.shift();
    return picture ? lead + picture : whole;
  });
}

export const plainIn = (data) => data.getData("text/plain").replace(/\r\n?/g, "\n");
