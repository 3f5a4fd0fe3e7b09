# Fills in the man page from the server's own help, so that the two cannot differ.
#
#     awk -v version=1.2.3 -f flags.awk HELP collided.1.in

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/~/, "\\(ti", text)
    gsub(/'/, "\\(aq", text)
    return text
}

function add_flag(line, name, value) {
    sub(/^ +/, "", line)
    match(line, /^(-[a-z], )?--[a-z-]+/)
    name = substr(line, 1, RLENGTH)
    line = substr(line, RLENGTH + 1)
    if (match(line, /^ [A-Z][^ ]*/)) {
        value = " \\fI" roff(substr(line, 2, RLENGTH - 1)) "\\fR"
        line = substr(line, RLENGTH + 1)
    }
    sub(/^ +/, "", line)
    # The help shows these defaults as they work out on the machine that builds the page.
    if (name ~ /^--(loops|workers|max-memory)$/) {
        sub(/\(default .*\)/, "(the default suits the machine)", line)
    }
    flags = flags ".TP\n\\fB" roff(name) "\\fR" value "\n" roff(line) "\n"
}

FNR == NR {
    if (/^  -/) {
        add_flag($0)
    } else if (sub(/:$/, "")) {
        flags = flags ".SS " roff($0) "\n"
    }
    next
}

$0 == "@FLAGS@" {
    printf "%s", flags
    next
}

{
    sub(/@VERSION@/, version)
    print
}
