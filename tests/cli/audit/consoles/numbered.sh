# It prompts on stderr, and clears the screen with a child process. The bot takes the first free cell.
cells=(1 2 3 4 5 6 7 8 9)
for cell in {0..8}; do
    [[ ${cells[cell]} == [xo] ]] && continue
    cells[cell]=o
    clear
    printf '%s %s %s\n' "${cells[@]}"
    read -r -p "Your move: " move
    cells[move - 1]=x
done
