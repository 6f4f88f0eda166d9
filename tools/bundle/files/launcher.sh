#!/bin/sh
# Starts the game, or its network check if this file is named Doctor. Arguments are passed on.
self=$(readlink -f -- "$0" 2>/dev/null) || self=$0 # the player may have made a link to this file
program=$(dirname -- "$self")/program
python=$program/bin/python

# After a double-click the window closes with the game, so wait while an error is read.
wait_and_exit() {
  if [ -t 0 ]; then
    printf '\nTryck på Enter för att stänga. / Press Enter to close. '
    read -r _
  fi
  exit "$1"
}

# A Mac opens Terminal for us. A Linux desktop does not.
if [ $# -eq 0 ] && [ ! -t 0 ] && [ ! -t 2 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in xdg-terminal-exec 'gnome-terminal --' 'ptyxis --' 'konsole -e' \
    'xfce4-terminal -x' 'x-terminal-emulator -e' 'xterm -e'; do
    command -v "${terminal%% *}" >/dev/null && exec $terminal /bin/sh "$self"
  done
fi

if [ ! -f "$python" ]; then
  echo 'Packa upp hela zip-filen, och starta spelet i den nya mappen.'
  echo 'Unpack the whole zip, and start the game in the new folder.'
  wait_and_exit 1
fi

# Some unzippers drop the permission.
[ -x "$python" ] || chmod +x "$python"

# The player has told macOS to open this file. It would ask again for each library beside it.
if [ -x /usr/bin/sw_vers ] && /usr/bin/xattr -p com.apple.quarantine "$python" >/dev/null 2>&1; then
  /usr/bin/xattr -dr com.apple.quarantine "$program"
fi

case ${self##*/} in Doctor.*)
  "$python" -I "$program/start.py" doctor
  wait_and_exit $?
  ;;
esac

[ $# -eq 0 ] || exec "$python" -I "$program/start.py" "$@"
"$python" -I "$program/start.py"
code=$?
case $code in 0 | 130) exit $code ;; esac
wait_and_exit $code
