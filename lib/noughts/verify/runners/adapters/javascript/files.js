// Sends user code's writes to the shadow folder. It reads its owner's files until it has its own.
'use strict';

const fs = require('fs');
const path = require('path');
const {fileURLToPath} = require('url');
const {waitForAPerson} = require('./outside');

const real = {...fs};

function install(root, start) {
  const removed = new Set();
  const exists = real.existsSync;

  // The owner's name for a file, or null if it is not one of the owner's.
  const originalOf = (file) => {
    if (file === 0 || file === '/dev/stdin') waitForAPerson();
    if (!(typeof file === 'string' || file instanceof URL || Buffer.isBuffer(file))) return null;
    const full = path.resolve(file instanceof URL ? fileURLToPath(file) : String(file));
    if (`${full}/`.startsWith(`${root}/`)) return full.slice(root.length) || '/';
    return /^\/(dev|proc)\//.test(full) || full.startsWith(`${path.dirname(root)}/`) ? null : full;
  };
  const toRead = (file) => {
    const original = originalOf(file);
    if (original === null) return file;
    if (removed.has(original) || exists(root + original)) return root + original;
    const fromStart = typeof file === 'string' ? path.resolve(start, file) : original;
    return !exists(original) && exists(fromStart) ? fromStart : original;
  };
  const toWrite = (file) => {
    const original = originalOf(file);
    if (original === null) return file;
    const [source, copy] = [toRead(file), root + original];
    if (exists(path.dirname(original))) real.mkdirSync(path.dirname(copy), {recursive: true});
    if (source !== copy && exists(source)) {
      if (real.statSync(source).isDirectory()) {
        real.mkdirSync(copy);
      } else {
        real.copyFileSync(source, copy);
      }
    }
    return copy;
  };
  const toRemove = (file) => {
    const copy = toWrite(file);
    removed.add(originalOf(file));
    return copy;
  };
  const toOpen = (file, flags) => (
      (typeof flags === 'number' ? flags !== 0 : typeof flags === 'string' && /[wa+]/.test(flags)) ?
          toWrite(file) :
          toRead(file));
  const toList = (file) => (exists(originalOf(file) || '') ? originalOf(file) : toRead(file));

  const table = [
    ['readFile stat lstat access exists', toRead],
    ['readdir opendir', toList],
    ['open', toOpen],
    ['writeFile appendFile mkdir truncate chmod utimes', toWrite],
    ['unlink rm rmdir', toRemove],
    ['rename', toRemove, toWrite],
    ['copyFile cp', toRead, toWrite],
    ['link symlink', toWrite, toWrite],
  ];
  for (const [names, ...maps] of table) {
    for (const name of names.split(' ')) {
      for (const [owner, key] of [[fs, name], [fs, `${name}Sync`], [fs.promises, name]]) {
        const original = owner[key];
        if (!original) continue;
        owner[key] = (...values) =>
            original(...values.map((value, i) => (maps[i] ? maps[i](value, values[1]) : value)));
      }
    }
  }
}

module.exports = {
  install,
  real
};
