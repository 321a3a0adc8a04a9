#!/usr/bin/env bash
# Makes a Raspberry Pi into a Table Companion. See docs/building/install.md.
set -euo pipefail
umask 022
export LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive

NAME=table-companion
HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
SOURCE=$(dirname "$HERE")
ROOT=${COMPANION_TEST_ROOT-} # the tests' scratch folder
OPT=$ROOT/opt/$NAME
ETC=$ROOT/etc/$NAME
UNITS=$ROOT/etc/systemd/system
BOOT=$ROOT/boot/firmware/config.txt
COMMAND=$ROOT/usr/local/bin/companion
UDEV_RULE=$ROOT/etc/udev/rules.d/70-$NAME.rules
POLKIT_RULE=$ROOT/etc/polkit-1/rules.d/50-$NAME.rules
MODULES=$ROOT/etc/modules-load.d/$NAME.conf
WIFI_SETTINGS=$ROOT/etc/NetworkManager/conf.d/$NAME.conf
PROFILE=$ROOT/etc/NetworkManager/system-connections/$NAME-hotspot.nmconnection
JOURNAL_SETTINGS=$ROOT/etc/systemd/journald.conf.d/90-$NAME.conf # after Raspberry Pi's own
CLOUD_INIT_OFF=$ROOT/etc/cloud/cloud-init.disabled
BUSES=$ROOT/sys/bus/i2c/devices
MUX_CHANNELS=8
BEGIN="# BEGIN $NAME"
END="# END $NAME"

build='' hotspot='' dry_run=false uninstall=false reboot=false

usage() {
    cat <<END
Usage: sudo $0 [OPTION]...
Installs Table Companion as a service, or upgrades it. Games and settings are kept.

  --build NAME-or-FILE  $(shipped), or a build file
                        (at first one-panel, and afterwards the one installed)
  --no-hotspot          offer no Wi-Fi hotspot when no known network is there
  --hotspot             offer it again
  --dry-run             say what would be done, and change nothing
  --uninstall           remove everything but the games and settings
END
}

shipped() {
    basename -s .toml "$SOURCE"/hardware/builds/*.toml | paste -sd ' ' | sed 's/ /, /g'
}

refuse() {
    echo "$*" >&2
    exit 1
}

# Every change to the machine goes through `act` or `put`, which is what keeps a dry run dry.
act() {
    if $dry_run; then echo "Would run: $*"; else "$@"; fi
}

# put MODE PATH: standard input becomes that file, whole or not at all.
put() {
    if $dry_run; then
        cat >/dev/null
        echo "Would write: $2"
    else
        install -D -m "$1" /dev/stdin "$2.new"
        mv "$2.new" "$2"
    fi
}

read_options() {
    while (($#)); do
        case $1 in
            --build=*) choose_build "${1#*=}" ;;
            --build) choose_build "${2-}" && shift ;;
            --hotspot) hotspot=true ;;
            --no-hotspot) hotspot=false ;;
            --dry-run) dry_run=true ;;
            --uninstall) uninstall=true ;;
            -h | --help) usage && exit ;;
            *) refuse "There is no option '$1'; see $0 --help." ;;
        esac
        shift
    done
}

choose_build() {
    build=$SOURCE/hardware/builds/$1.toml
    [[ -f $build ]] || build=$1
    [[ -f $build && -r $build ]] || refuse "There is no build '$1'; give $(shipped), or a file."
}

check_machine() {
    $dry_run || [[ $(id -u) == 0 ]] || refuse "This needs root; run it again with sudo."
    [[ -f $BOOT ]] || refuse "There is no $BOOT; run this on Raspberry Pi OS, Bookworm or later."
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        refuse "This system is not 64-bit; write 64-bit Raspberry Pi OS Lite to the card."
    [[ $(grep -c "^$BEGIN" "$BOOT") == "$(grep -c "^$END" "$BOOT")" ]] ||
        refuse "$BOOT has only one of '$BEGIN' and '$END'; put the other back, or delete both."
}

mux_base() {
    local base
    base=$(tr -d '\0' | sed -nE 's/^[^#a-z]*mux_base\W*=\s*(\w+).*/\1/p')
    [[ ! $base ]] || echo $((base))
}

# The kernel makes no multiplexer whose bus numbers are taken, as 20 and 21 are by a Pi 4's HDMI.
check_buses() {
    local base bus name
    base=$(mux_base <"$build")
    [[ $base ]] || return 0
    for ((bus = base; bus < base + MUX_CHANNELS; bus++)); do
        name=$BUSES/i2c-$bus/name
        [[ ! -r $name || $(<"$name") == *mux* ]] ||
            refuse "I2C bus $bus is $(<"$name")'s, so the multiplexer cannot have it;" \
                "in $build, move mux_base and the buses to 40 and up, then run this again."
    done
}

given_before() {
    [[ -f $ETC/.build-as-given ]] && cmp -s "$1" "$ETC/.build-as-given"
}

# Running the same command again must not undo the owner's edits to the installed build.
settle_choices() {
    if [[ -f $ETC/build.toml ]] && { [[ ! $build ]] || given_before "$build"; }; then
        build=$ETC/build.toml
    fi
    [[ $build ]] || choose_build one-panel
    [[ $hotspot ]] || if [[ -f $ETC/.no-hotspot ]]; then hotspot=false; else hotspot=true; fi
}

install_packages() {
    local packages=(i2c-tools polkitd python3-lgpio python3-venv)
    if $hotspot; then packages+=(dnsmasq-base network-manager); fi
    { act apt-get update -qq && act apt-get install -y -qq --no-install-recommends "${packages[@]}"; } ||
        refuse "apt could not install ${packages[*]}; check the network, then run this again."
}

# Beside the one in use, so that a failed upgrade leaves a working table.
prepare_program() {
    local python=$OPT/next/venv/bin/python
    act rm -rf "$OPT/next"
    $dry_run || trap 'rm -rf "$OPT/next"' EXIT
    act mkdir -p "$OPT/next/source"
    # From a copy, or pip would leave root's files in the owner's checkout.
    act cp -r "$SOURCE"/{pyproject.toml,README.md,companion,firmware_py,hardware,web} "$OPT/next/source"
    act python3 -m venv --system-site-packages "$OPT/next/venv" # lgpio comes from apt
    act "$python" -I -m pip install --quiet --disable-pip-version-check "$OPT/next/source" ||
        refuse "pip could not install the companion; check the network, then run this again."
    $dry_run || "$python" -I - "$build" <<'END'
import sys

try:  # with the parts that are loaded late, and that lean on a library's internals
    import companion.appliance.flashing
    import companion.appliance.wiring
    import companion.cli.run
    import companion.server.app
    from companion.appliance.build import read_build
    from companion.errors import RefusedError
except Exception as error:
    sys.exit(f"The new program will not load ({error}), so nothing has changed; try a newer release.")

try:
    read_build(sys.argv[1])
except RefusedError as refusal:
    sys.exit(str(refusal))
END
}

switch_program() {
    if [[ -f $UNITS/$NAME.service ]]; then act systemctl stop "$NAME.service"; fi
    act rm -rf "$OPT/venv"
    act mv "$OPT/next/venv" "$OPT/venv" # it can move, since it is only run as `python -m`
    put 755 "$COMMAND" <"$HERE/companion.sh"
}

add_user() {
    local group
    for group in gpio i2c dialout; do act groupadd --system --force "$group"; done
    id "$NAME" &>/dev/null ||
        act useradd --system --user-group --home-dir "/var/lib/$NAME" --shell /usr/sbin/nologin "$NAME"
    act usermod --append --groups gpio,i2c,dialout "$NAME"
}

install_settings() {
    local file
    for file in settings rules.toml; do
        [[ -f $ETC/$file ]] || put 644 "$ETC/$file" <"$HERE/$file"
    done
    act mkdir -p "$ETC/trackers"
    [[ $build -ef $ETC/build.toml ]] || put 644 "$ETC/.build-as-given" <"$build"
    if ! cmp -s "$build" "$ETC/build.toml"; then
        if [[ -f $ETC/build.toml ]]; then back_up "$ETC/build.toml"; fi
        put 644 "$ETC/build.toml" <"$build"
    fi
}

keep_wifi_awake() {
    [[ -f $WIFI_SETTINGS ]] || $dry_run || reboot=true
    put 644 "$WIFI_SETTINGS" <"$HERE/wifi.conf"
}

# journald is not restarted, which would write out an older release's log with its table code.
keep_the_journal() {
    [[ -f $JOURNAL_SETTINGS ]] || $dry_run || reboot=true
    put 644 "$JOURNAL_SETTINGS" <"$HERE/journal.conf"
}

# It applies Imager's settings at the first boot, and only delays each later one.
retire_cloud_init() {
    [[ -d ${CLOUD_INIT_OFF%/*} && ! -e $CLOUD_INIT_OFF ]] || return 0
    if [[ -e $ROOT/var/lib/cloud/instance/boot-finished ]]; then
        put 644 "$CLOUD_INIT_OFF" <<<"# Written by $NAME"
    else
        echo "cloud-init has not finished, so it stays on; for quicker boots, run this again later."
    fi
}

back_up() {
    local number=1
    while [[ -e $1.backup-$number ]]; do number=$((number + 1)); done
    act cp "$1" "$1.backup-$number"
}

boot_lines() {
    local base
    base=$(mux_base <"$build")
    printf '%s\n' "$BEGIN" '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000
    if [[ $base ]]; then echo "dtoverlay=i2c-mux,pca9548,base=$base"; fi
    echo "$END"
}

# Puts these lines in place of our block, or at the end. No other line is touched.
edit_boot() {
    local edited
    edited=$(BLOCK=$1 awk -v begin="$BEGIN" -v end="$END" '
        function block() { if (!done++ && ENVIRON["BLOCK"]) print ENVIRON["BLOCK"] }
        index($0, begin) == 1 { ours = 1; block() }
        !ours { print }
        index($0, end) == 1 { ours = 0 }
        END { block() }' "$BOOT")
    [[ $edited != "$(<"$BOOT")" ]] || return 0
    back_up "$BOOT"
    if $dry_run; then
        echo "Would change $BOOT:"
        diff "$BOOT" - <<<"$edited" || true
    else
        echo "$edited" >"$BOOT.new" # not `put`: this partition is FAT, which has no modes
        sync "$BOOT.new"
        mv "$BOOT.new" "$BOOT"
        reboot=true
    fi
}

random() {
    head -c 4096 /dev/urandom | tr -dc "$2" | cut -c "1-$1"
}

hotspot_profile() {
    local profile
    profile=$(<"$HERE/hotspot.nmconnection")
    profile=${profile/@NAME@/"$1"}
    echo "${profile/@PASSWORD@/"$2"}"
}

add_hotspot() {
    local name='' password=''
    if [[ -r $ETC/hotspot.toml ]]; then
        name=$(sed -nE 's/^name *= *"(.*)".*/\1/p' "$ETC/hotspot.toml")
        password=$(sed -nE 's/^password *= *"(.*)".*/\1/p' "$ETC/hotspot.toml")
    fi
    # Short enough for the panel's QR, and with no letters that can be mistaken for others.
    : "${name:=Companion-$(random 2 2-9)}" "${password:=$(random 10 a-hjkmnp-z2-9)}"
    printf 'name = "%s"\npassword = "%s"\n' "$name" "$password" | put 640 "$ETC/hotspot.toml"
    act chgrp "$NAME" "$ETC/hotspot.toml"
    # As a file, since a command's arguments would show the password to every user.
    hotspot_profile "$name" "$password" | put 600 "$PROFILE"
    put 755 "$OPT/hotspot.sh" <"$HERE/hotspot.sh"
    put 644 "$UNITS/$NAME-hotspot.service" <"$HERE/$NAME-hotspot.service"
    act nmcli connection reload
    echo "With no known network, the Pi makes its own Wi-Fi. Note the name and password:" \
        "sudo cat /etc/$NAME/hotspot.toml"
    grep -qs ieee80211_regdom "${BOOT%/*}/cmdline.txt" ||
        echo "Wi-Fi stays off until it has a country: sudo raspi-config nonint do_wifi_country GB (or yours)."
}

remove_hotspot() {
    [[ -f $UNITS/$NAME-hotspot.service ]] || return 0
    act systemctl disable --now "$NAME-hotspot.service"
    act rm -f "$UNITS/$NAME-hotspot.service" "$OPT/hotspot.sh" "$ETC/hotspot.toml" "$PROFILE"
    act nmcli connection reload
}

install_service() {
    put 644 "$UNITS/$NAME.service" <"$HERE/$NAME.service"
    put 644 "$UDEV_RULE" <"$HERE/70-$NAME.rules"
    put 644 "$POLKIT_RULE" <"$HERE/power-off.rules"
    put 644 "$MODULES" <<<i2c-dev
    act udevadm control --reload
    act systemctl daemon-reload
    local units=("$NAME.service")
    if $hotspot; then units+=("$NAME-hotspot.service"); fi
    act systemctl enable --quiet "${units[@]}"
    act sync
    act systemctl restart "${units[@]}" ||
        refuse "It is installed, but did not start; run 'companion doctor' for the cause."
}

install_all() {
    settle_choices
    echo "Installing the packages and the program. On a small Pi this takes some minutes."
    install_packages
    prepare_program
    check_buses
    add_user
    switch_program
    install_settings
    edit_boot "$(boot_lines)"
    keep_wifi_awake
    keep_the_journal
    retire_cloud_init
    if $hotspot; then
        act rm -f "$ETC/.no-hotspot"
        add_hotspot
    else
        put 644 "$ETC/.no-hotspot" </dev/null
        remove_hotspot
    fi
    install_service
    if $reboot; then echo "Some settings count only from the next boot, so next: sudo reboot"; fi
    $dry_run || echo "Table Companion is installed. Check it with: companion doctor"
}

# The user stays too, since it owns the games.
uninstall_all() {
    if [[ -f $UNITS/$NAME.service ]]; then act systemctl disable --now "$NAME.service"; fi
    act rm -rf "$OPT" "$COMMAND" "$UNITS/$NAME.service" "$UDEV_RULE" "$POLKIT_RULE" "$MODULES"
    act rm -f "$WIFI_SETTINGS" "$JOURNAL_SETTINGS"
    if grep -qs "$NAME" "$CLOUD_INIT_OFF"; then act rm "$CLOUD_INIT_OFF"; fi # not the owner's own
    edit_boot ''
    remove_hotspot # late, since this login may have come in through it
    act systemctl daemon-reload
    $dry_run || echo "Removed. The games are still in /var/lib/$NAME, and the settings in /etc/$NAME."
}

read_options "$@"
check_machine
if $uninstall; then uninstall_all; else install_all; fi
if $dry_run; then echo "This was a dry run: nothing has changed."; fi
