// Starts a new account in the time zone of the device that signs up.
document.querySelector("input[name=time_zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
