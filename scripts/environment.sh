# Shared by the scripts here. `prepare EXTRAS` installs this checkout into .venv and puts it on PATH.
root=$(cd "$(dirname "$0")/.." && pwd)

prepare() {
    done_mark="$root/.venv/installed-$1-$(cksum <"$root/pyproject.toml" | cut -d' ' -f1)"
    if [ ! -e "$done_mark" ]; then
        echo "Installing capgauge into $root/.venv (once)..." >&2
        [ -x "$root/.venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$root/.venv"
        "$root/.venv/bin/pip" install --quiet --editable "$root${1:+[$1]}" >&2
        : >"$done_mark"
    fi
    PATH="$root/.venv/bin:$PATH"
}
