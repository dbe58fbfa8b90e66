#!/bin/sh
# Usage: deb.sh FOLDER VERSION
# Packs the files installed in FOLDER/debian/plummet as a Debian package beside FOLDER.
set -eu
umask 022
cd "$1"
root=debian/plummet

strip "$root/usr/bin/plummet"
strip --strip-debug "$root/usr/lib/libplummet.a"
gzip -9n "$root"/usr/share/man/man*/*

# dpkg-shlibdeps wants to run in a source package.
echo 'Source: plummet' >debian/control
depends=$(dpkg-shlibdeps -O "$root/usr/bin/plummet")

mkdir "$root/DEBIAN"
cat >"$root/DEBIAN/control" <<CONTROL
Package: plummet
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$root" | cut -f 1)
Depends: ${depends#*=}, ncurses-base
Section: education
Priority: optional
Description: physics playground for the terminal
 Plays, rewinds and explains two-dimensional physics scenes in any terminal,
 and runs them headless as snapshot tests. Includes libplummet and its header.
CONTROL
dpkg-deb --root-owner-group --build "$root" ..
