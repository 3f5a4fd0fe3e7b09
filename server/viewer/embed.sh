#!/bin/sh
# Prints the C source of the table in files.h. The assembler copies each file in.
#
#     server/viewer/embed.sh URL_PATH=FILE...
set -eu

content_type() {
    case $1 in
    *.html) echo 'text/html; charset=utf-8' ;;
    *.css) echo 'text/css; charset=utf-8' ;;
    *.js) echo 'text/javascript; charset=utf-8' ;;
    *.svg) echo 'image/svg+xml' ;;
    *) echo 'text/plain; charset=utf-8' ;;
    esac
}

echo '#include "server/viewer/files.h"'
count=0
rows=
for pair in "$@"; do
    file=${pair#*=}
    count=$((count + 1))
    name=viewer_bytes_$count
    printf '__asm__(".pushsection .rodata\\n%s:\\n.incbin \\"%s\\"\\n.popsection");\n' "$name" "$file"
    echo "extern const char ${name}[] __attribute__((visibility(\"hidden\")));"
    rows="$rows
    {\"${pair%%=*}\", \"$(content_type "$file")\", $name, $(wc -c <"$file")},"
done
echo "const viewer_file viewer_files[] = {$rows {0}};"
