#!/usr/bin/env bash
# Checks that each folder of src includes only the folders that it may use, and that only term
# includes curses.
set -u
cd "$(dirname "$0")/../src" || exit 2

declare -A MAY_USE=(
    [core]=''
    [scene]='core'
    [timeline]='core scene'
    [view]='core scene timeline'
    [api]='core scene timeline view plummet'
    [player]='core scene timeline view'
    [export]='core scene timeline view'
    [check]='core scene timeline view player export'
    [term]='core scene timeline view player'
    [cli]='core scene timeline view player export check term plummet'
)

status=0
for file in */*.[ch] */*/*.[ch]; do
    folder=${file%%/*}
    while read -r used; do
        [[ " $folder ${MAY_USE[$folder]:-} " != *" $used "* ]] || continue
        echo "src/$file: $folder may not include $used"
        status=1
    done < <(sed -n 's|^# *include "\([^/"]*\)/.*|\1|p' "$file")
    if [ "$folder" != term ] && grep -HE '^# *include <(.*curses.*|term\.h)>' "$file"; then
        status=1
    fi
done
exit $status
