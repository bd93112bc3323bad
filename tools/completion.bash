# shellcheck shell=bash
# Bash completion for blackjack and its server. Commands and flags come from --help, so they cannot fall behind.
_blackjack_flags() {
  "$@" --help 2>/dev/null | sed '/^Examples/,$d' | grep -oE '^ +(-h, *)?--[a-z-]+' | grep -oE -- '--[a-z-]+'
}

_blackjack_server() {
  local word=${COMP_WORDS[COMP_CWORD]}
  if [[ $word == -* ]]; then mapfile -t COMPREPLY < <(compgen -W "$(_blackjack_flags "${COMP_WORDS[0]}")" -- "$word"); fi
}

_blackjack() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} choices=''
  local counts='hi-lo ko hi-opt-1 hi-opt-2 omega-2 zen halves'
  case ${COMP_WORDS[COMP_CWORD - 1]} in
  --rules) choices=$("$program" rules | cut -d ' ' -f 1) ;;
  --set) choices=$("$program" rules classic | sed 's/ .*/=/') ;;
  --strategy)
    choices='basic dealer'
    if [[ ${COMP_WORDS[1]} != odds ]]; then choices+=" $counts"; fi
    if [[ ${COMP_WORDS[1]} =~ ^(play|simulate)$ ]]; then choices+=' perfect'; fi
    ;;
  --against) choices="basic dealer perfect $counts" ;;
  --count) if [[ ${COMP_WORDS[1]} == plan ]]; then choices=$counts; fi ;;
  --true-count) choices='floor truncate round running' ;;
  --indices) choices='all' ;;
  --format) if [[ ${COMP_WORDS[1]} == export ]]; then choices='csv jsonl'; else choices='csv text'; fi ;;
  --game) if [[ ${COMP_WORDS[1]} =~ ^(export|review|games|verify|find|stats)$ ]]; then choices='all'; fi ;;
  --table) if [[ ${COMP_WORDS[1]} == export ]]; then choices='rounds hands decisions'; else choices=$("$program" rules | cut -d ' ' -f 1); fi ;;
  --bet) if [[ ${COMP_WORDS[1]} == play ]]; then choices='ask'; fi ;;
  *)
    if ((COMP_CWORD == 1)); then
      choices="$("$program" --help | sed -nE 's/^  ([a-z]+)  +[A-Z].*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
      choices=$(_blackjack_flags "$program" "${COMP_WORDS[1]}")
    elif [[ ${COMP_WORDS[1]} == drill && ${COMP_WORDS[COMP_CWORD - 1]} != -* ]]; then
      choices='hard soft pairs indices bets count'
    elif [[ ${COMP_WORDS[1]} == find && ${COMP_WORDS[COMP_CWORD - 1]} != [-:]* ]]; then
      choices="today yesterday $(echo {outcome,reason,total,hand,action,mistake,up,dealer,card,bet,net,box,shoe,round,game,label,time}:)"
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ ${COMPREPLY[0]:-} == *[=:] ]]; then compopt -o nospace; fi
}
complete -o default -F _blackjack blackjack
complete -o default -F _blackjack_server blackjack-server
