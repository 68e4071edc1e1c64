# The tests of file sources start a private vsftpd and OpenSSH on loopback. Their packages are
# unpacked and not installed, since installing them would start services that listen on every address.
if [[ ! -x $CI_TOOLS/vsftpd || ! -x $CI_TOOLS/sshd ]]; then
	folder=$(mktemp -d)
	trap 'rm -rf "$folder"' EXIT
	chmod 755 "$folder"
	cd "$folder"
	as_root=()
	((EUID == 0)) || as_root=(sudo)
	"${as_root[@]}" apt-get -qq update
	apt-get -qq download vsftpd openssh-server
	for package in ./*.deb; do
		dpkg-deb --extract "$package" root
		dpkg-deb --field "$package" Depends | tr ',' '\n' | awk '$1 ~ /^lib/ {print $1}'
	done >"$CI_TOOLS/file-server-libraries"
	install root/usr/sbin/{vsftpd,sshd} "$CI_TOOLS"
fi
mapfile -t libraries <"$CI_TOOLS/file-server-libraries"
apt_install "${libraries[@]}"
