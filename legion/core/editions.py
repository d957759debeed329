from legion.core.cache import renew_edition as renew_edition
